// The short answer of `why`, which is about two ticks: the one asked about, and the one at which
// the agent turned to what it is doing there.
#pragma once

#include "sim/sim.h"

typedef struct {
    void *context;
    // Explains one tick, as sim_explain does, or as far as the recording tells.
    SimResult (*explain)(void *context, const Doc *args, Doc *result, Error *error);
    // Answers `decisions`; false if the past is out of reach.
    bool (*decisions)(void *context, const Doc *args, Doc *result);
    int (*rate)(void *context, uint32_t tick);

    // The last turn that was explained, since a page asks again and again while it stands.
    uint32_t agent, tick;
    const Doc *turn;
    Arena arena;
} Why;

SimResult why_answer(Why *why, const Doc *args, Doc *result, Error *error);
void why_free(Why *why);
