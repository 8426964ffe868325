// Whose turn it is for a stalker's attention. The players are sorted once, so that giving an agent
// its job does not mean looking at them all.
#include "features/director/director.h"
#include "sim/state/effects.h"

static Tick attended_at(const World *world, uint32_t slot) {
    const WatchedPlayer *watched = director_player(world, slot);
    return watched->pressed_at > watched->served_at ? watched->pressed_at : watched->served_at;
}

PlayerQueue director_queue_players(World *world) {
    PlayerQueue queue = {0};
    AGENT_EACH(slot, world) {
        if (!director_is_player(world, slot))
            continue;
        Self player = world_self(world, slot);
        uint64_t key = (uint64_t)attended_at(world, slot) << 32 | player.agent->id;
        LIST_PUSH_IN(self_scratch(&player), queue.waiting, (Sorted){key, slot});
        queue.first = queue.first ? queue.first : player.handle;
    }
    sort_by_key(queue.waiting.items, queue.waiting.count);
    return queue;
}

Handle director_next_player(const World *world, PlayerQueue *queue) {
    for (; queue->served < queue->waiting.count; queue->served++) {
        uint32_t slot = (uint32_t)queue->waiting.items[queue->served].item;
        if (attended_at(world, slot) < world->clock.now)
            return world->presences[slot].handle;
    }
    return queue->first;
}
