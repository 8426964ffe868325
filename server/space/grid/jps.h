// Jump point search (Harabor and Grastien), on packed bits: the shortest way between two cells by
// straight and diagonal moves that cut no corner.
#pragma once

#include "space/grid/cells.h"

enum { JPS_WORK_A_STEP = 8 }; // a unit of work is one scan of a line

typedef struct {
    uint64_t cost;
    uint32_t parent;
    int16_t x, y;
    int8_t dx, dy; // the straight move that it was reached by; none for the start, both for a pause
    bool closed;
} JpsNode;

typedef struct {
    uint64_t key;
    uint32_t node;
} JpsEntry;

typedef struct {
    // For each cell, where its node would be. It is never cleared: an entry counts only if that
    // node is in use and names the cell.
    uint32_t *node_of_cell;
    LIST(JpsNode) nodes;
    LIST(JpsEntry) open;
    const BitGrid *bits;
    Cell goal;
    uint32_t found;
    uint64_t most_cost;       // of the way that is looked for now,
    int longest_run;          // and so of any scan
    uint64_t work, most_work; // the caller sets both; searches add to `work`
    float most_cells;         // if not 0, a longer way is none
} Jps;

typedef enum { JPS_FOUND, JPS_NO_WAY, JPS_OUT_OF_WORK } JpsResult;

typedef LIST(GridPoint) GridPoints;

void jps_init(Jps *jps, const GridPlan *plan);
void jps_free(Jps *jps);
// Both cells must be free.
JpsResult jps_search(Jps *jps, const BitGrid *bits, Cell start, Cell goal);
// After a search that found a way: its length, and its turning points from the goal back to the
// start, which are appended with `offset` added to both coordinates.
double jps_length(const Jps *jps);
void jps_trace(const Jps *jps, double offset, GridPoints *points);
