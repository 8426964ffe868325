// One request for a path on a grid, as its two searches share it: path.c's by length alone, and
// weighted.c's with links and prices. A body that spans several cells is searched for on a copy of
// the grid in which a cell stands for the square of that size that it starts.
#pragma once

#include "space/frontier.h"
#include "space/grid/jps.h"
#include "space/grid/reach.h"

typedef struct {
    float cost; // in cells; INFINITY until it is reached
    uint32_t parent;
    uint32_t first_move; // 1 + the first placed link that starts here, or 0
    uint32_t by;         // 1 + the move that it was reached by, or 0 for a step
    int16_t x, y;
    bool closed;
} WeightedNode;

// A link between two squares.
typedef struct {
    Hop hop;
    Cell to;
    uint32_t next; // as `first_move`
} WeightedMove;

typedef struct {
    LIST(WeightedNode) nodes;
    LIST(WeightedMove) moves;
    LIST(uint32_t) trail;
    Frontier frontier;
} Weighted;

enum { GRID_KEPT_VIEWS = 16 };

typedef struct {
    GridView view;
    int span;
    uint64_t revision;
    SpaceRoute route; // whose gates it was stamped for
} RouteView;

typedef struct {
    SpaceSearch search;
    Jps jps;
    Flood flood;
    RouteView views[GRID_KEPT_VIEWS];
    uint64_t views_used_at[GRID_KEPT_VIEWS], view_uses;
    RouteView sound;
    LIST(int) sides; // for bits_widest_square
    Weighted weighted;
    GridPoints turns; // from the end back to the start
} GridSearch;

// One request, as it is worked out.
typedef struct {
    const GridSpace *space;
    const SpaceRoute *route;
    const GridLevel *grid;
    GridSearch *search;
    const BitGrid *floor; // for single cells
    const BitGrid *room;  // for the body's span
    GridBody body;
    double offset; // from a cell's corner to the middle of its square
    GridPoint from, to;
    Cell start, goal;
} PathJob;

static inline GridPoint job_middle(const PathJob *job, Cell cell) {
    return (GridPoint){cell.x + job->offset, cell.y + job->offset};
}

// The nearest free square that holds a point's cell.
bool job_square_at(const PathJob *job, GridPoint point, Cell *found);
// The place in the goal's square that is nearest to where it was sent, and where the body fits.
GridPoint job_end(const PathJob *job);
// Whether the body can go straight, with a little room to spare.
bool job_is_open(const PathJob *job, GridPoint from, GridPoint to);
// Finds the square at one end of a link, and moves that end to where the body fits.
bool job_fit_end(const PathJob *job, Vec3 *end, Cell *square);
