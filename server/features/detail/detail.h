// Level of detail: how much less often an agent senses, thinks and steers, for its distance from
// the nearest player. sim/action/pace.h does the slowing.
#pragma once

#include "features/features.h"
#include "sim/state/world.h"

enum { DETAIL_MAX_BANDS = 8 };

typedef struct {
    float beyond_m;
    int32_t slower;
    Where where;
} DetailBand;

// A world's. Without one, every agent is in full detail.
typedef struct {
    DetailBand bands[DETAIL_MAX_BANDS]; // nearest first
    uint32_t band_count;
    const bool *exempt; // by kind
} Detail;

static inline const Detail *detail_of(const Defs *defs) {
    return defs->features[FEATURE_detail];
}

// For the definitions' `slower`.
uint32_t detail_slower(const Self *self);
