// Runs a phase in which agents work alone, on every thread.
#pragma once

#include "base/fetch.h"
#include "sim/world.h"

// SIM_SENSE, SIM_THINK or SIM_ACT, for the living agents that are due.
void phases_run(World *world, SimPhase phase);
// Shares out [0, count), while events and effects are queued and not applied.
void phases_share(World *world, uint32_t count, uint32_t grain, JobsWork work, void *context);

// Every agent once, with neighbours near each other, so that what one reads is in the cache for the
// next. `index` is below the number of agents, and world_index must be up to date.
static inline const Point *phases_nth(const World *world, uint32_t index) {
    const Points *creatures = &world->creatures;
    return index < creatures->sorted.count
               ? &creatures->sorted.items[index]
               : &world->things.sorted.items[index - creatures->sorted.count];
}

// How far on in that order lie the furthest agents that one is likely to look at.
static inline size_t phases_horizon(const World *world) {
    return points_in_rows(&world->creatures, 4);
}

static inline void phases_look_ahead(const World *world, size_t index) {
    if (index >= world->creatures.sorted.count)
        return;
    fetch_bytes(&world->presences[world->creatures.sorted.items[index].item], sizeof(Presence));
}
