// What the files of the grid back end share. They work in cells from the grid's own corner, and in
// doubles, so that a far corner of a large level is as exact as a near one.
#pragma once

#include "space/backend.h"
#include "space/grid.h"
#include "space/grid/bits.h"

enum { GRID_MAX_SPAN = 16, GRID_MAX_COVER = 1 << 20 };
#define GRID_NO_AREA UINT32_MAX

typedef struct {
    double x, y;
} Spot;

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
    LIST(CellRect) stamps;
} GridView;

typedef struct {
    Space space;
    GridView view; // with every obstacle that stops feet
    uint64_t revision;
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

// For values that are not far below 0, which is all that grid_spot gives.
static inline int grid_floor(double x) {
    int whole = (int)x;
    return whole - (whole > x);
}

// A point outside the level, or one that is not finite, is brought into the blocked border.
static inline Spot grid_spot(const GridLevel *grid, Vec3 at) {
    const GridPlan *plan = &grid->plan;
    return (Spot){grid_clamp(at.x * grid->per_m - plan->first_column, -0.5, plan->width + 0.5),
                  grid_clamp(at.y * grid->per_m - plan->first_row, -0.5, plan->height + 0.5)};
}

static inline Cell grid_cell(Spot spot) {
    return (Cell){grid_floor(spot.x), grid_floor(spot.y)};
}

static inline Vec3 grid_point(const GridLevel *grid, Spot spot) {
    const GridPlan *plan = &grid->plan;
    return (Vec3){(float)((spot.x + plan->first_column) * plan->cell_m),
                  (float)((spot.y + plan->first_row) * plan->cell_m), 0};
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

static inline double spot_distance2(Spot a, Spot b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline Spot spot_between(Spot a, Spot b, double fraction) {
    return (Spot){a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction};
}

// level.c
// The cells of a box whose sides lie on cell boundaries.
CellRect grid_rect(const GridLevel *grid, Box box);
// Stamps the obstacles that stop feet, but for the gates that `route` may pass. It may be NULL.
void grid_view_update(GridView *view, const Space *space, int span, const SpaceRoute *route);
void grid_view_free(GridView *view);

// areas.c and cover.c
void grid_find_areas(GridLevel *grid);
void grid_find_cover(GridLevel *grid);

// feet.c
GridBody grid_body(const GridLevel *grid, float radius_m);
// Whether a disc can go straight. It may leave a wall that it starts too near, but not close in.
bool grid_sweep(const BitGrid *bits, Spot from, Spot to, double radius);
// Moves a spot in a free cell away from the walls; false if there is no room for that radius.
bool grid_make_room(const BitGrid *bits, Spot *spot, double radius);
bool grid_nearest(const Space *space, Vec3 at, float radius_m, float range_m, Vec3 *found);
bool grid_straight(const Space *space, Vec3 from, Vec3 to, float radius_m);
Vec3 grid_slide(const Space *space, Vec3 from, Vec2 step, float radius_m);

// sight.c
bool grid_sight(const Level *level, Vec3 from, Vec3 to, SpaceHit *hit);
int grid_barriers(const Level *level, Vec3 from, Vec3 to, int most);

// path.c
SpaceSearch *grid_search_new(const Space *space);
void grid_search_free(SpaceSearch *search);
void grid_path(const Space *space, SpaceSearch *search, const SpaceRoute *route, SpacePath *path);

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
