// Where a run of a world begins: afresh, or at the end of the session that its `test.start` names.
#pragma once

#include "load/bundle.h"
#include "sim/sim.h"

// A session's state is carried into `defs` as a what-if's is, and the seed then has no effect.
World *start_world(const Defs *defs, const Bundle *bundle, uint64_t seed, int threads,
                   Error *error);
