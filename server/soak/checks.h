// The checks that soak makes of every world. They only look.
#pragma once

#include "sim/sim.h"

typedef struct Checks Checks;

// They add to `failures` (soak/failure.h), and each place where an agent was stuck to `stuck`.
Checks *checks_new(uint32_t ticks, Doc *failures, Doc *stuck);
void checks_free(Checks *checks);
// After every step.
void checks_observe(Checks *checks, World *world);
