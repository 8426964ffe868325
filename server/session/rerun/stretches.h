// Which ticks each of a History's sources tells of.
#pragma once

#include "session/rerun/history_sources.h"

typedef struct {
    uint32_t first, last;
    bool in_memory;
    size_t part; // if not
} Stretch;

typedef LIST(Stretch) Stretches;

// In order, with no overlap. It runs no tick again.
Stretches stretches_of(History *history, Arena *arena);
Session *stretch_session(History *history, const Stretch *stretch, Error *error);
// Adds `gaps`, if there are any: [first, last] for each run of ticks from `from` to `to` that is in
// none.
void stretches_add_gaps(Stretches stretches, uint32_t from, uint32_t to, Doc *result);
// The answer to `timeline`.
bool stretches_timeline(History *history, Stretches stretches, Doc *result, Error *error);
