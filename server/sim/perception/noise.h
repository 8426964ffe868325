// Making noises, and hearing them.
#pragma once

#include "sim/state/world.h"

// Once noises have added up to this, an agent that rests between turns hears more only in its
// turns.
#define NOISE_ALARMING 0.5f

// Serial. It is heard once the inputs or the effects have all been applied, and wakes its hearers.
void world_noise(World *world, const Noise *noise);
void self_noise(Self *self, const Noise *noise);
// Lets everyone hear the noises that have been made. That may queue events.
void world_hear(World *world);
// A hearer that has got to the opening that its last noise came through learns the next opening, or
// the source. The noise is then new to it again, so that a brain which went to look goes on.
void noise_follow(Self *self);
