// What is derived from the state for others to read: presences, and the indices of places.
#pragma once

#include "base/fetch.h"
#include "sim/state/world.h"

// Serial: shows others what an agent has become, after a direct change to it.
void world_refresh(World *world, uint32_t slot);
// Serial: brings the indices of places up to date.
void world_index(World *world);

// Brings everything derived up to date with the state.
void world_publish(World *world);

// Every agent once, with neighbours near each other, so that what one reads is in the cache for the
// next. `index` is below the number of agents, and world_index must be up to date.
static inline const Point *world_nth(const World *world, uint32_t index) {
    const Points *creatures = &world->creatures;
    return index < creatures->sorted.count
               ? &creatures->sorted.items[index]
               : &world->things.sorted.items[index - creatures->sorted.count];
}

// How far on in that order lie the furthest agents that one is likely to look at.
static inline size_t world_horizon(const World *world) {
    return points_in_rows(&world->creatures, 4);
}

static inline void world_look_ahead(const World *world, size_t index) {
    if (index >= world->creatures.sorted.count)
        return;
    uint32_t slot = world->creatures.sorted.items[index].item;
    fetch_bytes(&world->presences[slot], sizeof(Presence));
    fetch_line(&world->paces[slot]);
}
