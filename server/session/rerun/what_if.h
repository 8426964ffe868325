// Runs a session's inputs in an edited world, and tells how that turns out differently.
#pragma once

#include "load/loader.h"
#include "session/read/session.h"

typedef struct {
    const Defs *defs; // the edited world, at the session's tick rate
    const Bundle *bundle;
    uint32_t from; // the last tick to keep as it was recorded
    int threads;
    const char *record_path; // a new session to make of it, or NULL
    LoadProgress progress;
} WhatIfOptions;

// Adds {same, first_tick, agent, name, difference, recorded, what_if, from, last_tick, outcomes,
// notes}, which docs/sessions.md describes.
bool what_if_run(Session *session, const WhatIfOptions *options, Doc *result, Error *error);
