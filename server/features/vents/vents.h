// Vents: openings between which a creature crawls in straight lines, out of sight, with the tag
// `away`. It still hears, and its noises come from where it really is.
#pragma once

#include "sim/state/world.h"

typedef struct {
    Name openings; // their aspect
    float speed_mps, climb_s, noise_m, noise_every_s;
    Name climb_in, climb_out, crawl, noise;
    uint32_t offset; // of the Tick of its next noise
} VentsDef;
