// A bundle into the definitions that a world runs on.
#pragma once

#include "load/loader.h"
#include "sim/sim.h"

typedef struct {
    int rate; // ticks a second, or 0 for the world file's own
    LoadProgress progress;
    bool packing; // leave the level in the bundle as a pack holds it
    // Makes errors of mistakes that are otherwise warnings, since a stored world may have them.
    bool checking;
} LoadOptions;

// NULL if `report` gained an error. The result does not depend on the bundle living on; release it
// with defs_release. Safe on any thread. `options` may be NULL.
const Defs *load_world(Bundle *bundle, const LoadOptions *options, Report *report);
