// The checks that soak makes of every world. They only look.
#pragma once

#include "sim/sim.h"

typedef struct Checks Checks;

// They add to `failures` (soak/failure.h), and each place where an agent was stuck to `stuck`.
Checks *checks_new(uint32_t ticks, Doc *failures, Doc *stuck);
// Adds `state_kb` and `process_kb`: the samples that growth is judged by.
void checks_add_memory(const Checks *checks, Doc *result);
void checks_free(Checks *checks);
// After every step.
void checks_observe(Checks *checks, World *world);
