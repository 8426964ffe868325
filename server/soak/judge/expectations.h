// Judges a world's `expect` over one run.
#pragma once

#include "soak/judge/observer.h"

typedef struct Expectations Expectations;

// Appends {text, place, rate} for each entry.
void expectations_describe(const Defs *defs, Doc *list);

// An entry that has no `rate` and does not hold is added to `failures` (soak/failure.h). With
// `must_judge`, so is one that the run gave no occasion to judge.
// What would be a failure of one that has a `rate` goes to `misses`.
Expectations *expectations_new(const Observer *observer, Doc *failures, Doc *misses,
                               bool must_judge);
// After every step.
void expectations_observe(Expectations *expectations);
// Appends whether each entry held, or nil if it was never judged; and frees them.
void expectations_finish(Expectations *expectations, Doc *held);
