// A world's links, and what its kinds make of marked floor.
#pragma once

#include "sim/feature.h"

enum { WAYS_MAX_LINKS = 10000, WAYS_MAX_EDITS = 1000, LINK_NAME_BYTES = 32 };

typedef struct {
    const char *name; // may be NULL
    SpaceLink way;
    bool closed;
} Link;

// The world's entry in `features`.
typedef struct {
    LIST(Link) links; // each one's id is 1 + its index

    // What clients have made of links lies in the world's row, as columns at these offsets. An edit
    // with the name of one of the world's links stands in for that.
    int32_t edit_count;
    uint32_t revision, names, ends, seconds, types, flags;

    // The names in all the kinds' `costs`. Each one's index is its bit among the space's marks.
    const char *marks[SPACE_MAX_MARKS];
    uint32_t mark_count;
    LIST(SpaceObstacle) patches; // those that never change
    FloorMarks lit;
    FloorMarks *kind_marks; // by kind, for things that mark the floor under them; or NULL
} WaysDefs;

const WaysDefs *ways_defs(const Defs *defs);
