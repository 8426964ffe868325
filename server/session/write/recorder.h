// Keeps what a running world does: in a session file, written from a thread of its own, and in a
// bounded ring of keyframes and inputs. Every call here belongs to the thread that ticks.
#pragma once

#include "load/bundle.h"
#include "platform/folder.h"
#include "session/format/client_key.h"
#include "sim/sim.h"

enum { RECORDER_PART_MB = 4096, RECORDER_QUEUE_BYTES = 128 << 20 };

typedef struct Recorder Recorder;

typedef struct {
    // The file to make, which must not exist; or a folder in which to make one with a new name.
    // With neither there is no file.
    const char *path, *folder;
    double limit_mb; // at which the recording ends; 0 for none
    double part_mb;  // at which it goes on in a next file; 0 for the default, or with a limit none
    double keep_mb;  // past which the oldest sessions are deleted; 0 never to delete any
    size_t queue_bytes; // that may wait for the disk; 0 for the default
    uint64_t seed;
    uint32_t last_client; // of a session that this one goes on from
    const char *origin;   // for `info`: "serve", "run", "resumed from a.db at tick 90"
    // For runs that have no clock to keep: wait for a slow disk, where a server ends the recording.
    bool wait;
    bool ring;                          // keep the ring, for history_of_recorder
    DiskRoom (*room)(const char *path); // NULL for folder_room
} RecorderOptions;

// Starts at the world's present tick. The file is whole, with `bundle` in it, when this returns.
Recorder *recorder_new(const RecorderOptions *options, World *world, const Bundle *bundle,
                       Error *error);
// Call it after every sim_step. It takes the inputs from sim_inputs and the rest from sim_scene.
void recorder_tick(Recorder *recorder, World *world);
// Call it when the world has just taken the definitions compiled from `bundle`, which it frees.
// `method` is "reload" for an edit, or "load_world" for a change of level.
void recorder_reload(Recorder *recorder, const World *world, const char *method, Bundle *bundle);
// The world that it was started with.
const World *recorder_world(const Recorder *recorder);
// Flags a moment. `agent` may be 0.
// False if the recording has FORMAT_MAX_MARKS.
bool recorder_mark(Recorder *recorder, uint32_t tick, uint32_t agent, const char *text);
// Takes away the marks with that tick and those words.
void recorder_unmark(Recorder *recorder, uint32_t tick, const char *text);
void recorder_add_key(Recorder *recorder, const ClientKey *key);

// True once, when the file has had to end early: its size limit, or a full or stalled disk. Poll it
// now and then, and tell the log and the clients. The ring goes on.
bool recorder_take_warning(Recorder *recorder, Error *warning);
// Of the last part; NULL if there is no file.
const char *recorder_path(const Recorder *recorder);
// Whether a file is still being written.
bool recorder_is_writing(Recorder *recorder);
// What a History reads. Each is NULL if the recorder has none.
struct Ring *recorder_ring(const Recorder *recorder);
struct WriteQueue *recorder_queue(const Recorder *recorder);
// Bytes that wait for the disk.
size_t recorder_backlog(Recorder *recorder);

// Finishes the file and frees the recorder, which may be NULL. Free its History first. False if the
// file is not whole by itself, or lacks the end of the run for any cause but its limit and
// recorder_take_warning has not already said so.
bool recorder_close(Recorder *recorder, World *world, Error *error);
// In place of that, for a process about to end while other threads still read the recorder.
bool recorder_finish(Recorder *recorder, const World *world, Error *error);
