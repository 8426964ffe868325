// Finds where to go instead, when a goal cannot be reached.
#pragma once

#include "space/grid/cells.h"

// A search for the free cell of `bits` whose middle, `offset` from its corner, is nearest the goal.
typedef struct {
    const BitGrid *bits;
    GridPoint goal;
    double offset;
    Cell best; // start this as a cell that is known to do
    uint64_t work;
} Reach;

// Among the cells of the island that `best` is on. Quick, but obstacles may still be in the way.
void reach_on_island(Reach *reach, const GridLevel *grid);

typedef struct {
    int first, last, y;
} FloodRun;

// Scratch. Zero to start.
typedef struct {
    Bits seen;
    LIST(FloodRun) runs;
} Flood;

// Among the cells joined to `best`, by visiting them all.
void reach_by_flood(Reach *reach, Flood *flood);
void flood_free(Flood *flood);
