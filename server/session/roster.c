#include "session/roster.h"

#include <string.h>

static uint32_t *item_at(const Roster *roster, uint32_t index) {
    return (uint32_t *)((uint8_t *)roster->items + index * roster->item_size);
}

static bool is_current(const Roster *roster, const SceneAgent *agents, uint32_t count) {
    if (count != roster->count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (*item_at(roster, i) != agents[i].id)
            return false;
    return true;
}

// Drops the items from `old` on whose ids are below `id`, and returns the index after them.
static uint32_t drop_below(Roster *roster, uint32_t old, uint64_t id) {
    for (; old < roster->count && *item_at(roster, old) < id; old++)
        if (roster->drop)
            roster->drop(roster->context, item_at(roster, old));
    return old;
}

bool roster_follow(Roster *roster, const SceneAgent *agents, uint32_t count) {
    if (is_current(roster, agents, count))
        return false;
    Bytes next = roster->spare;
    next.size = 0;
    uint32_t old = 0;
    for (uint32_t i = 0; i < count; i++) {
        old = drop_below(roster, old, agents[i].id);
        uint8_t *item = bytes_extend(&next, roster->item_size);
        if (old < roster->count && *item_at(roster, old) == agents[i].id) {
            memcpy(item, item_at(roster, old++), roster->item_size);
        } else {
            memset(item, 0, roster->item_size);
            memcpy(item, &agents[i].id, sizeof agents[i].id);
        }
    }
    drop_below(roster, old, UINT64_MAX);
    roster->spare = roster->now;
    roster->now = next;
    roster->items = next.data;
    roster->count = count;
    return true;
}

void roster_free(Roster *roster) {
    roster_follow(roster, NULL, 0);
    bytes_free(&roster->now);
    bytes_free(&roster->spare);
    roster->items = NULL;
}
