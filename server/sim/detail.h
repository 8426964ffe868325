// Level of detail: agents far from every player sense and think less often. It follows from where
// everyone stands, so it has no state, and a session replays with it.
#pragma once

#include "sim/world.h"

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
    const bool *focal, *exempt; // by kind
} Detail;

static inline const Detail *detail_of(const Defs *defs) {
    return defs->modules[MODULE_detail];
}

// NULL for full detail.
const DetailBand *detail_band(const Self *self);

// How many times less often than usual it senses and thinks.
static inline uint32_t detail_slower(const Self *self) {
    const DetailBand *band = detail_of(self->defs) ? detail_band(self) : NULL;
    return band ? (uint32_t)band->slower : 1;
}

// On a tick when it would usually think. It still does so once a second, for `why` to find.
static inline bool detail_lets_think(const Self *self) {
    uint32_t slower = detail_slower(self), period = (uint32_t)self->kind->think_ticks;
    return slower == 1 || ((uint32_t)self->mind.now + self->agent->id) % (period * slower) == 0 ||
           (int64_t)self->mind.now - self->agent->thought_at + period > self->defs->rate;
}
