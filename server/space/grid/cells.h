// What the files of the grid back end share. They work in cells from the grid's own corner, and in
// doubles, so that a far corner of a large level is as exact as a near one.
#pragma once

#include "space/backend.h"
#include "space/grid.h"
#include "space/grid/bits.h"

#define GRID_NO_AREA UINT32_MAX

typedef struct {
    double x, y;
} GridPoint;

typedef struct {
    int x, y;
} Cell;

typedef struct {
    Level level;
    GridPlan plan;
    double per_m;
    BitGrid solid;    // stops feet
    BitGrid walls;    // stops any sight line
    BitGrid screens;  // walls and low cover, if there is low cover
    BitGrid mufflers; // walls and glass, likewise
    bool has_low_cover, one_island;
    uint32_t *area_of_cell, *island_of_area, *neighbours;
} GridLevel;

// The level for bodies of one span, with some obstacles stamped on it.
typedef struct {
    BitGrid bits;
    BitGrid unstamped; // only for a span above 1, since the level itself serves for that
    LIST(CellRect) stamps;
    uint32_t bridges; // the space's, when it was made
} GridView;

typedef struct {
    Space space;
    GridView view; // with every obstacle that stops feet
    uint64_t revision;
    BitGrid bridged;   // the level's `solid` with the walkable boxes cleared, if there are any
    uint32_t bridges;  // their hash
    FloorMarks *marks; // by cell; NULL until there is a patch
    LIST(Hop) hops;    // of the placed links, with their ends on the floor
} GridSpace;

// A body as the grid sees it.
typedef struct {
    int span;      // the cells that it needs side by side
    double radius; // how far it keeps from walls
} GridBody;

static inline const GridLevel *grid_of(const Space *space) {
    return (const GridLevel *)space->level;
}

static inline const BitGrid *grid_solid(const Space *space) {
    return &((const GridSpace *)space)->view.bits;
}

static inline double grid_min(double a, double b) {
    return a < b ? a : b;
}
static inline double grid_max(double a, double b) {
    return a > b ? a : b;
}
// NaN gives `low`.
static inline double grid_clamp(double x, double low, double high) {
    return grid_min(grid_max(x, low), high);
}

// For values that are not far below 0, which is all that grid_from_world gives.
static inline int grid_floor(double x) {
    int whole = (int)x;
    return whole - (whole > x);
}

// A point outside the level, or one that is not finite, is brought into the blocked border.
static inline GridPoint grid_from_world(const GridLevel *grid, Vec3 at) {
    const GridPlan *plan = &grid->plan;
    return (GridPoint){grid_clamp(at.x * grid->per_m - plan->first_column, -0.5, plan->width + 0.5),
                       grid_clamp(at.y * grid->per_m - plan->first_row, -0.5, plan->height + 0.5)};
}

// The same, but left where it is.
static inline GridPoint grid_from_far(const GridLevel *grid, Vec3 at) {
    return (GridPoint){at.x * grid->per_m - grid->plan.first_column,
                       at.y * grid->per_m - grid->plan.first_row};
}

static inline CellRect grid_overlap(CellRect a, CellRect b) {
    return (CellRect){a.x0 > b.x0 ? a.x0 : b.x0, a.y0 > b.y0 ? a.y0 : b.y0,
                      a.x1 < b.x1 ? a.x1 : b.x1, a.y1 < b.y1 ? a.y1 : b.y1};
}

static inline Cell grid_cell(GridPoint point) {
    return (Cell){grid_floor(point.x), grid_floor(point.y)};
}

static inline Vec3 grid_to_world(const GridLevel *grid, GridPoint point) {
    const GridPlan *plan = &grid->plan;
    return (Vec3){(float)((point.x + plan->first_column) * plan->cell_m),
                  (float)((point.y + plan->first_row) * plan->cell_m), 0};
}

static inline bool grid_holds(const GridPlan *plan, int x, int y) {
    return (unsigned)x < (unsigned)plan->width && (unsigned)y < (unsigned)plan->height;
}

static inline GridCell grid_kind(const GridPlan *plan, int x, int y) {
    return grid_holds(plan, x, y) ? (GridCell)plan->cells[y * plan->width + x] : GRID_WALL;
}

// 0 off the floor.
static inline uint32_t grid_island(const GridLevel *grid, int x, int y) {
    if (grid_kind(&grid->plan, x, y) != GRID_FLOOR) {
        return 0;
    }
    return grid->island_of_area[grid->area_of_cell[y * grid->plan.width + x]];
}

static inline double grid_distance2(GridPoint a, GridPoint b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline GridPoint grid_between(GridPoint a, GridPoint b, double fraction) {
    return (GridPoint){a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction};
}

// The cells on the square that lies `ring` cells out from a centre, for `index` up to this count.
static inline int grid_ring_size(int ring) {
    return ring ? 8 * ring : 1;
}
static inline Cell grid_ring_cell(Cell centre, int ring, int index) {
    int along = (index >> 2) - ring;
    switch (index & 3) {
    case 0: return (Cell){centre.x + along, centre.y - ring};
    case 1: return (Cell){centre.x + ring, centre.y + along};
    case 2: return (Cell){centre.x - along, centre.y + ring};
    default: return (Cell){centre.x - ring, centre.y - along};
    }
}
