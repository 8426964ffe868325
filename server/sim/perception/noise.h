// Making noises, and hearing them.
#pragma once

#include "sim/state/world.h"

// Serial. It is heard once the inputs or the effects have all been applied, and wakes its hearers.
void world_noise(World *world, const Noise *noise);
void self_noise(Self *self, const Noise *noise);
// Lets everyone hear the noises that have been made. That may queue events.
void world_hear(World *world);
