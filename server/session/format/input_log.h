// What it takes to run any tick again: keyframes and inputs, from a file or from the ring.
#pragma once

#include "sim/sim.h"

typedef struct {
    void *source;
    // The last keyframe at or before a tick; the first of all if there is none.
    uint32_t (*keyframe_before)(void *source, uint32_t tick);
    World *(*restore)(void *source, uint32_t keyframe, int threads, Error *error);
    // Replaces `record` with what came from outside in a tick.
    bool (*read)(void *source, uint32_t tick, Bytes *record, Error *error);
    // A world by its number, retained for the caller.
    const Defs *(*defs)(void *source, uint32_t world, Error *error);
    // The recorded hash, if that tick has one. May be NULL.
    bool (*hash)(void *source, uint32_t tick, uint64_t *hash);
} InputLog;

// A change of definitions before a tick.
typedef struct {
    uint32_t world;
    bool new_level; // `load_world`, not `reload`
} Reload;

// A tick's record is its reloads, if any, and then its inputs.
void input_log_add_reload(Bytes *record, Reload reload);
void input_log_add_inputs(Bytes *record, const Doc *inputs);
// False when no reload is left.
bool input_log_take_reload(Reader *record, Reload *reload);
// Queues the rest of the record in the world. The arena is for scratch.
bool input_log_submit(Reader *record, World *world, Arena *arena, Error *error);

bool input_log_apply_reload(World *world, Reload reload, const Defs *defs, Error *error);
const char *input_log_reload_method(Reload reload);
