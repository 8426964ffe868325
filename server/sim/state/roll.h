// The table behind world_find_named. An agent's name is set at birth and can only be given up, so
// an entry is never removed: it lapses, and its place is used again.
#pragma once

#include "sim/state/world.h"

// Call it once the agent is in `order`.
void roll_add(World *world, uint32_t slot);
void roll_rebuild(World *world);
