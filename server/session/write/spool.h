// A session file being written by a thread of its own, and the bounded queue of chunks before it.
#pragma once

#include "session/write/chunk.h"
#include "session/write/recorder.h"

typedef struct Spool Spool;

// Makes the file with the world and the first chunk in it, and starts the thread.
Spool *spool_new(const RecorderOptions *options, const ChunkWorld *world, const Bundle *bundle,
                 const Chunk *first, Error *error);
// The chunk to add to, which is an empty one if `fresh`; follow with spool_unlock. NULL, with
// nothing to unlock, once the recording has ended.
Chunk *spool_lock(Spool *spool, bool fresh);
void spool_unlock(Spool *spool);
// Ends the file and its thread, but frees nothing.
bool spool_finish(Spool *spool, Error *error);
// That, and frees it.
bool spool_close(Spool *spool, Error *error);

// These may be called from any thread.
const char *spool_path(const Spool *spool);
bool spool_is_open(Spool *spool);
size_t spool_backlog(Spool *spool);
bool spool_take_warning(Spool *spool, Error *warning);
// Waits a short while for the file to have all that is queued.
void spool_flush(Spool *spool);
