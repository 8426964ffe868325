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
    Session *file;     // one part at a time, so that others can be deleted
    size_t part;
    uint32_t start_tick; // of the live run
    Arena arena;
    LIST(const Doc *) timelines; // of the parts that are finished, which pages poll
    Recent *recent;
    Rerun from_file, from_ring;
    Why why;
    Playback *playback;
    const Session *played; // the playback's
};

bool history_open_file(History *history, const char *path, Error *error);
// The part that a tick belongs in, having waited a little for it to get there. NULL if there is
// none to read. It closes any other part.
Session *history_file_for(History *history, uint32_t tick);
// The ring's ticks, run again.
Session *history_memory(History *history, Error *error);
