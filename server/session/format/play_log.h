// What a shipped game keeps of its world: keyframes, and the inputs since. It is bounded, and needs
// no file or database. `menace session` turns what it writes into a session.
#pragma once

#include "base/container.h"
#include "base/list.h"
#include "session/format/input_log.h"

enum {
    PLAY_LOG_KEYFRAME_S = 10,
    PLAY_LOG_KEYFRAMES = 13,
    PLAY_LOG_MARKS = 100,
    PLAY_LOG_MARK_BYTES = 1000
};

typedef struct {
    uint32_t tick;
    uint64_t hash;
} PlayHash;

// A keyframe, and the records of the ticks that follow it.
typedef struct {
    uint32_t tick;
    Bytes snapshot, records;
    LIST(size_t) ends;     // of each record
    LIST(PlayHash) hashes; // one a second
} PlayStretch;

typedef struct {
    uint32_t tick, agent;
    char *text;
} PlayMark;

// To keep one, set the first four, zero the rest, and call play_log_add_tick for the starting
// state.
typedef struct {
    uint64_t seed, files_hash; // the second is the world's bundle_hash
    const Defs *defs;          // borrowed
    size_t most_bytes;         // which only the newest stretch may pass

    LIST(PlayStretch) stretches; // oldest first
    LIST(PlayMark) marks;
} PlayLog;

extern const Container play_log_container;

// After every sim_step.
void play_log_add_tick(PlayLog *log, const World *world);
void play_log_add_mark(PlayLog *log, uint32_t tick, uint32_t agent, const char *text);
// Forgets all that was added. It can be used again.
void play_log_clear(PlayLog *log);
// What came from outside in the tick `index + 1` after the keyframe.
Span play_log_record(const PlayStretch *stretch, size_t index);
// For running its ticks again. It must not be empty.
InputLog play_log_inputs(PlayLog *log);

// Appends a file that starts at that stretch's keyframe, and ends with the world as it is.
void play_log_write(const PlayLog *log, size_t first_stretch, const World *world, Bytes *out);
// Reads a file that nobody trusts, as one stretch, into a zeroed log. Then set its `defs`. `name`
// is that of its world. Clear the log whatever the outcome.
bool play_log_read(PlayLog *log, Span file, Bytes *name, Error *error);
