// Runs a phase in which agents work alone, on every thread.
#pragma once

#include "sim/state/world.h"

// SIM_SENSE, SIM_THINK or SIM_ACT, for the living agents that are due.
void phases_run(World *world, SimPhase phase);
