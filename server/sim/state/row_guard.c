#include "sim/state/row_guard.h"

#include "sim/state/runtime.h"

#include <xxhash.h>

static uint64_t hash_agent(const World *world, uint32_t slot) {
    uint64_t hash = XXH3_64bits(&world->agents[slot], sizeof(Agent));
    hash = XXH3_64bits_withSeed(&world->poses[slot], sizeof(Pose), hash);
    hash = XXH3_64bits_withSeed(&world->walkers[slot], sizeof(Walker), hash);
    hash = XXH3_64bits_withSeed(&world->acts[slot], sizeof(Act), hash);
    hash = XXH3_64bits_withSeed(&world->paces[slot], sizeof(Pace), hash);
    hash = XXH3_64bits_withSeed(&world->hands[slot], sizeof(Act), hash);
    return XXH3_64bits_withSeed(world->rows[slot], world->presences[slot].kind->layout.size, hash);
}

static uint64_t hash_shared(const World *world) {
    uint64_t hash = XXH3_64bits(&world->clock, sizeof world->clock);
    hash = XXH3_64bits_withSeed(world->row, world->defs->layout.size, hash);
    hash = XXH3_64bits_withSeed(world->pool.rows, world->pool.count * world->defs->pool_layout.size,
                                hash);
    hash = XXH3_64bits_withSeed(world->letters.items, world->letters.count * sizeof(Letter), hash);
    return XXH3_64bits_withSeed(world->presences, world->slots * sizeof(Presence), hash);
}

RowGuard row_guard_begin(const World *world) {
    RowGuard guard = {ARENA_NEW(&world->runtime->workers[0].arena, uint64_t, world->slots + 1),
                      hash_shared(world)};
    AGENT_EACH(slot, world)
        row_guard_accept(&guard, world, slot);
    return guard;
}

bool row_guard_untouched(const RowGuard *guard, const World *world, uint32_t slot) {
    return guard->agents[slot] == hash_agent(world, slot);
}

void row_guard_accept(RowGuard *guard, const World *world, uint32_t slot) {
    guard->agents[slot] = hash_agent(world, slot);
}

bool row_guard_end(const RowGuard *guard, const World *world) {
    bool kept = guard->shared == hash_shared(world);
    AGENT_EACH(slot, world)
        kept &= row_guard_untouched(guard, world, slot);
    return kept;
}
