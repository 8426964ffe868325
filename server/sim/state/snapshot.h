// The snapshot format, which keyframes and saves share. In order:
//
//   "MENACE-STATE", the format's version, the definitions' fingerprint, the rate, the tick
//   8 bytes: the size of the tables, which follow; then the Names that they use, as number and text
//
// Each table (base/rows.h) has its name, a count of rows, its layout and its rows. A reader skips a
// table that it does not know. "kind:NAME" has a row for each agent of that kind, in slot order.
#pragma once

#include "sim/state/runtime.h"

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
    TABLE_AGENTS,
    TABLE_POSES,
    TABLE_WALKERS,
    TABLE_ACTS,
    TABLE_HANDS,
    TABLE_COUNT
};

// All the state but the kinds' rows. From TABLE_AGENTS on, there is a row for each slot.
StateTable snapshot_table(const World *world, int index);

// A world from a snapshot, which borrows the runtime. `alike` is NULL, or the definitions that the
// snapshot was made under, if running actions may go on (sim/state/edits.h).
World *snapshot_read(const Defs *defs, const Defs *alike, Span snapshot, Runtime *runtime,
                     Error *error);
