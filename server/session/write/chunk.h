// A run of ticks on its way from the thread that ticks to a session's tables.
#pragma once

#include "load/bundle.h"
#include "session/format/client_key.h"
#include "session/write/scene_copy.h"

// The size at which a chunk is closed.
enum { CHUNK_BYTES = 4 << 20 };

typedef struct {
    uint32_t tick;
    uint64_t hash;
} TickHash;

// A world's files and definitions, numbered from 1 in the order that a session met them.
typedef struct {
    uint32_t number, tick; // the first tick that they ruled
    const char *method;    // "start", "reload" or "load_world"
    const Defs *defs;
    Bundle *bundle; // may be NULL
} ChunkWorld;

typedef struct {
    uint32_t tick, agent;
    char *text;
    bool removed; // it takes away those with its tick and text
} Mark;

// Zero to start. It owns what it points to.
typedef struct Chunk {
    struct Chunk *next;
    uint32_t first_tick, ticks;
    bool full;            // whether its first frame is a full one
    Bytes scenes, inputs; // each tick's, end to end
    const Defs *defs;     // the scenes point into these
    LIST(TickHash) hashes;
    uint32_t keyframe_tick, keyframe_world; // there is a keyframe if its world is not 0
    Bytes snapshot, agent_hashes;
    LIST(ChunkWorld) worlds;
    LIST(Mark) marks;
    LIST(ClientKey) keys;
    uint32_t last_client;
} Chunk;

// Only a chunk's first frame may be full, or be the first under new definitions.
void chunk_add_frame(Chunk *chunk, SceneCopier *copier, World *world, bool full);
void chunk_add_keyframe(Chunk *chunk, const World *world, uint32_t world_number, Span snapshot);
size_t chunk_size(const Chunk *chunk);
// Empties it, and keeps its memory for more.
void chunk_clear(Chunk *chunk);
void chunk_free(Chunk *chunk);

// A copy of the text, to free.
Mark mark_new(uint32_t tick, uint32_t agent, const char *text);
