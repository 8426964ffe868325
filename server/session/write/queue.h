// A session file being written by a thread of its own, and the bounded queue of chunks before it.
#pragma once

#include "session/write/output.h"

typedef struct WriteQueue WriteQueue;

// Makes the file with the world and the first chunk in it, and starts the thread.
WriteQueue *write_queue_new(const RecorderOptions *options, const ChunkWorld *world,
                            const Bundle *bundle, const Chunk *first, Error *error);
// The chunk to add to, which is an empty one if `fresh`; follow with write_queue_unlock. NULL, with
// nothing to unlock, once the recording has ended.
Chunk *write_queue_lock(WriteQueue *queue, bool fresh);
void write_queue_unlock(WriteQueue *queue);
// Ends the file and its thread, but frees nothing.
bool write_queue_finish(WriteQueue *queue, Error *error);
// That, and frees it.
bool write_queue_close(WriteQueue *queue, Error *error);

// These may be called from any thread.
const char *write_queue_path(WriteQueue *queue);
// False past the last.
bool write_queue_part(WriteQueue *queue, size_t index, OutputPart *part);
bool write_queue_is_open(WriteQueue *queue);
size_t write_queue_backlog(WriteQueue *queue);
bool write_queue_take_warning(WriteQueue *queue, Error *warning);
// Waits a short while for the file to have all that is queued.
void write_queue_flush(WriteQueue *queue);
