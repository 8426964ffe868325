// The files of one recording. It belongs to the recorder's thread, once that has started.
#pragma once

#include "session/write/recorder.h"
#include "session/write/writer.h"

typedef struct {
    const char *path;
    uint32_t first_tick;
} OutputPart;

// A part that a reader's transaction has kept from being whole by itself.
typedef struct {
    const char *path;
    Db *db;
} HeldPart;

// Zero to start. It must not move once opened.
typedef struct {
    Arena arena; // paths last as long as it does
    RecorderOptions options;
    Writer writer;
    OutputPart part; // the one being written
    uint32_t part_number, last_tick;
    double earlier_bytes;  // of the parts before it
    double keyframe_bytes; // its size at its last keyframe
    uint64_t checkpoint_ns;
    LIST(HeldPart) held;
    Error ending;  // empty until nothing more can be written, and then why
    bool as_asked; // that was the limit in the options
} Output;

// Makes the first file, with the world and the first chunk in it.
bool output_open(Output *output, const RecorderOptions *options, const ChunkWorld *world,
                 const Bundle *bundle, const Chunk *first, Error *error);
// Writes chunks for about that long, and returns the first that it did not.
const Chunk *output_write(Output *output, const Chunk *chunk, uint64_t time_ns);
// Now and then, so that a copy of the file alone, made while it grows or after a crash, lacks
// little.
void output_checkpoint(Output *output);
// Notes why the recording ended, and closes the file.
void output_end(Output *output, const char *why);
// After that: makes every part whole by itself, or says which is not. It calls `progress` as it
// works.
bool output_make_whole(Output *output, int (*progress)(void *context), void *context, Error *error);
void output_free(Output *output);
