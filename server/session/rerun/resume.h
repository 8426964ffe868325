// Brings back the world of a session file, to go on from where it was.
#pragma once

#include "base/list.h"
#include "load/bundle.h"
#include "session/format/client_key.h"
#include "sim/sim.h"

typedef struct {
    World *world;   // the caller frees both
    Bundle *bundle; // the files of sim_defs(world), for a new recorder
    uint64_t seed;
    uint32_t last_client; // the highest client number in the session: number new ones after it
    LIST(ClientKey) keys; // oldest first; the caller frees it
    char origin[256];     // for RecorderOptions
    Error warning;        // empty, or why this is not exactly the tick that was asked for
} Resumed;

// `tick` is negative for the end, which may be in a later part. To go on in an edited world, follow
// this with sim_reload.
bool resume_session(const char *path, int64_t tick, int threads, Resumed *resumed, Error *error);
