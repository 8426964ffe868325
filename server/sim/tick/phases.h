// The sense, think and act phases, in which each agent works alone.
#pragma once

#include "sim/state/world.h"

// Also gives each of the three its share of the time, if the world is being profiled.
void phases_run(World *world);
