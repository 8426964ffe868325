// The agents of the world's `spawn`.
#pragma once

#include "sim/state/world.h"

// Makes them, as the world begins.
bool world_populate(World *world, Error *error);
// One more agent of an entry, in a running world. False if there is no room for it.
bool population_add(World *world, size_t entry);
// Where an agent of that entry might start. False if its area has no floor.
bool population_place(World *world, size_t entry, Vec3 *at);
// Each tick: removes those that have expired, and replenishes.
void world_renew(World *world);
