// Runs a phase in which agents work alone, on every thread.
#pragma once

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

// Asks for memory that will soon be wanted.
static inline void phases_fetch(const void *memory, size_t size) {
    for (size_t i = 0; i < size + 63; i += 64)
        __builtin_prefetch((const char *)memory + (i < size ? i : size - 1));
}
