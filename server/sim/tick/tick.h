// The part of a tick that a preview runs too. sim/sim.h has the rest.
#pragma once

#include "sim/state/world.h"

// The inputs phase.
void tick_apply_inputs(World *world);
