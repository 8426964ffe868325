// Jump point search (Harabor and Grastien), on packed bits: the shortest way between two cells by
// straight and diagonal moves that cut no corner.
#pragma once

#include "space/grid/inner.h"

enum { JUMP_WORK_A_STEP = 8 }; // a unit of work is one scan of a line

typedef struct {
    uint64_t cost;
    uint32_t parent;
    int16_t x, y;
    int8_t dx, dy; // the straight move that it was reached by; none for the start
    bool closed;
} JumpNode;

typedef struct {
    uint64_t key;
    uint32_t node;
} JumpEntry;

typedef struct {
    // For each cell, where its node would be. It is never cleared: an entry counts only if that
    // node is in use and names the cell.
    uint32_t *node_of_cell;
    LIST(JumpNode) nodes;
    LIST(JumpEntry) open;
    const BitGrid *bits;
    Cell goal;
    uint32_t found;
    uint64_t work, most_work; // the caller sets both; searches add to `work`
} Jump;

typedef enum { JUMP_FOUND, JUMP_NO_WAY, JUMP_OUT_OF_WORK } JumpResult;

typedef LIST(Spot) Spots;

void jump_init(Jump *jump, const GridPlan *plan);
void jump_free(Jump *jump);
// Both cells must be free.
JumpResult jump_search(Jump *jump, const BitGrid *bits, Cell start, Cell goal);
// After a search that found a way: its length, and its turning points from the goal back to the
// start, which are appended with `offset` added to both coordinates.
double jump_length(const Jump *jump);
void jump_trace(const Jump *jump, double offset, Spots *spots);
