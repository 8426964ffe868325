// Where a History finds a tick: in a part of the recording, or in memory.
#pragma once

#include "session/read/playback.h"
#include "session/rerun/history.h"
#include "session/rerun/recent.h"
#include "session/rerun/rerun.h"
#include "session/rerun/why.h"
#include "session/write/queue.h"

struct History {
    Ring *ring;        // NULL but for a live run
    WriteQueue *queue; // NULL unless that run has a file
    Session *file;
    uint32_t start_tick; // of the live run
    Recent *recent;
    Rerun from_file, from_ring;
    Why why;
    Playback *playback;
    const Session *played; // the playback's
};

bool history_open_file(History *history, const char *path, Error *error);
// The recording, having waited a little for a tick to get there. NULL if there is none to read.
Session *history_file_for(History *history, uint32_t tick);
// The ring's ticks, run again.
Session *history_memory(History *history, Error *error);
