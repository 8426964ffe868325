// The agents of the world's `spawn`.
#pragma once

#include "sim/state/world.h"

// Makes them, as the world begins.
bool world_populate(World *world, Error *error);
// Each tick: removes those that have expired, and replenishes.
void world_renew(World *world);
