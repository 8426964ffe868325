// Judges a world's `expect` over one run.
#pragma once

#include "sim/sim.h"

typedef struct Expectations Expectations;

// Refuses an event, or a field of one, that the protocol does not have: it could never be counted.
bool expectations_check(const Defs *defs, Error *error);
// Appends {text, rate} for each entry.
void expectations_describe(const Defs *defs, Doc *list);

// An entry that has no `rate` and does not hold is added to `failures` (soak/failure.h).
Expectations *expectations_new(const Defs *defs, Doc *failures);
// After every step.
void expectations_observe(Expectations *expectations, World *world);
// Appends whether each entry held, and frees them.
void expectations_finish(Expectations *expectations, const World *world, Doc *held);
