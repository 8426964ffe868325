// Takes a world's `measures` over one run.
#pragma once

#include "soak/judge/observer.h"

typedef struct Measures Measures;

Measures *measures_new(const Observer *observer);
// After every step. False once no later tick could change any of them.
bool measures_observe(Measures *measures);
// Gives each one's value, or NAN if the run gave it none; and frees them.
void measures_finish(Measures *measures, double *values);
