// The snapshot format, which keyframes and saves share. In order:
//
//   "MENACE-STATE", the format's version, the definitions' fingerprint, the rate, the tick
//   8 bytes: the size of the tables, which follow; then the Names that they use, as number and text
//
// Each table (base/rows.h) has its name, a count of rows, its layout and its rows. A reader skips a
// table that it does not know. "kind:NAME" has a row for each agent of that kind, in slot order.
// "spawns" and "origins" (spawn_record.h) are not state: they are read only after an edit.
#pragma once

#include "sim/state/runtime.h"
#include "sim/state/spawn_record.h"

#define SNAPSHOT_MAGIC "MENACE-STATE"
#define SNAPSHOT_KIND_PREFIX "kind:"
enum { SNAPSHOT_VERSION = 1 };

typedef struct {
    const char *name;
    const Layout *layout;
    void *rows;
    size_t stride, count;
} StateTable;

enum {
    TABLE_CLOCK,
    TABLE_WORLD,
    TABLE_LETTERS,
    TABLE_DEPARTURES,
    TABLE_POOL,
    TABLE_AGENTS,
    TABLE_POSES,
    TABLE_WALKERS,
    TABLE_ACTS,
    TABLE_HANDS,
    TABLE_PACES,
    TABLE_COUNT
};

// All the state but the kinds' rows. From TABLE_AGENTS on, there is a row for each slot.
StateTable snapshot_table(const World *world, int index);

// How a snapshot's world differs from the one that it is read into. Zero to start; free its arena.
typedef struct {
    Arena arena;
    // Its own `spawn`, and each slot's place in that, from 1. NULL if the definitions are the same,
    // or it is from release 0.1.0.
    SpawnRecord *spawns;
    uint16_t *origins;
    size_t spawn_count, origin_count;
    Doc *changes; // {dropped, added, edited}: lists of text, for people
    Span rest;    // whatever follows the snapshot
} SnapshotEdits;

// A world from a snapshot, which borrows the runtime. `alike` is NULL, or the definitions that the
// snapshot was made under, if running actions may go on (sim/state/edits.h). Follow it with
// spawn_edits_follow.
World *snapshot_read(const Defs *defs, const Defs *alike, Span snapshot, Runtime *runtime,
                     SnapshotEdits *edits, Error *error);
