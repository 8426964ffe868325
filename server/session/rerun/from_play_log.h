// Runs a shipped game's log again, into a session file.
#pragma once

#include "load/bundle.h"
#include "session/format/play_log.h"

typedef struct {
    uint32_t first_tick, last_tick;
    bool same;           // as the game's own run, at every hash in the log
    uint32_t differs_at; // if not: the first such tick at which it is not
} PlayedLog;

// `log` has been read, and has the definitions that were loaded from `bundle`. The file at `path`
// must not exist.
bool session_from_play_log(PlayLog *log, const Bundle *bundle, const char *path, PlayedLog *played,
                           Error *error);
