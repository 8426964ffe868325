// Finds what a scenario names that does not exist, and so could never be counted, or be called.
#pragma once

#include "sim/sim.h"

// Adds errors to the report, and returns whether there were none. Loading does not do this, so that
// a session opens whatever its world expected.
bool slips_find(const Defs *defs, Report *report);
