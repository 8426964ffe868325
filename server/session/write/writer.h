// Puts chunks into a session's tables. Failures collect in the Db, and transactions are the
// caller's affair.
#pragma once

#include "session/format/db.h"
#include "session/format/scene_encoder.h"
#include "session/write/chunk.h"
#include "session/write/event_rows.h"
#include "session/write/scene_mirror.h"

// Set `db`, and zero the rest, to start.
typedef struct {
    Db *db;
    SceneMirror mirror;
    SceneEncoder packer;
    Bytes poses, minds;
    AgentTable agents;
    uint32_t serial, director_tick, director_serial, rate;
    EventRows events;
    Shapes decisions;
    Arena arena;
    Bytes packed[2], text;
} Writer;

// Makes the tables of an empty database.
void writer_start(Writer *writer, uint32_t first_tick, uint64_t seed, const char *origin);
// `bundle` is the world's files, or NULL to store none.
void writer_add_world(Writer *writer, const ChunkWorld *world, const Bundle *bundle);
// In place of that, for a recording's next part: takes the world of the chunk's keyframe and the
// clients' keys from the part before, which is attached as `earlier`.
void writer_carry_over(Writer *writer, const Writer *before, const Chunk *first);
void writer_add(Writer *writer, const Chunk *chunk);
// Deletes what is needed only by ticks before this one.
void writer_forget(Writer *writer, uint32_t tick);
// Leaves the Db open.
void writer_free(Writer *writer);
