// The first and last steps of making a world's definitions.
#pragma once

#include "sim/defs/defs.h"

// Empty but for the engine's words and the features' tables. The caller holds it.
Defs *defs_new(void);
// Lays out the state, once everything else is in place.
void defs_finish(Defs *defs, uint64_t source_hash);
