// Finds where to go instead, when a goal cannot be reached.
#pragma once

#include "space/grid/cells.h"

enum { REACH_MAX_TIES = 8 };
#define REACH_TIE_CELLS 0.05 // cells whose distances differ by less are equally near

// A search for the free cells of `bits` whose middles, `offset` from their corners, are nearest the
// goal.
typedef struct {
    const GridSpace *space;
    const BitGrid *bits;
    GridPoint goal;
    double offset;
    const float *prices; // if not NULL, forbidden cells will not do
    Cell start;
    Cell ties[REACH_MAX_TIES];
    int tie_count;
    double least, most2; // the best distance, and the square of the most that ties with it
    uint64_t work;
} Reach;

// Among the cells of the start's island or, given a survey's `flags`, of the islands that are a
// round trip away. Quick, but obstacles may still be in the way.
void reach_on_islands(Reach *reach, const uint8_t *flags);

typedef struct {
    int first, last, y;
} FloodRun;

// Scratch. Zero to start.
typedef struct {
    Bits seen;
    LIST(FloodRun) runs;
} Flood;

// Among the cells joined to the start, by visiting them all.
void reach_by_flood(Reach *reach, Flood *flood);
void flood_free(Flood *flood);
