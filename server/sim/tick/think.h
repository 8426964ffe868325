// The think phase, for one agent: its drives, targets, letters and brains.
#pragma once

#include "sim/state/world.h"

void think_run(Self *self);
// Tells an agent's brains and features that its world has been edited.
void think_carry_over(Self *self);
// Halts its brains where they are, and any action that is not an order.
void think_halt(Self *self);
