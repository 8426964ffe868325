// Finds the points near a place. They are sorted into cells, row by row, so a query reads a few
// runs of adjacent memory.
//
//     points_clear(&points);
//     points_add(&points, at, slot); ...
//     points_sort(&points, 4);
//     POINTS_EACH(point, &points, centre, range_m) { ...test point->at, use point->item... }
//
// The order of a visit is fixed by the points and the order they were added in. A far point can
// change it, so break ties by item or id. Nothing calls malloc once warm.
#pragma once

#include "base/list.h"
#include "base/maths.h"

typedef struct {
    Vec3 at;
    uint32_t item; // the caller's
} Point;

// Zero to start. Any number of threads may query it at once.
typedef struct {
    LIST(Point) added;
    LIST(Point) sorted;
    LIST(uint32_t) starts; // where each cell begins in `sorted`, and then the count
    LIST(uint32_t) cells;  // of those added, while they are sorted
    Vec2 origin;
    float per_m;
    int columns, rows;
    bool packed; // some cell holds so many that it is laid out as a tree: see nearest.h
} Points;

static inline void points_clear(Points *points) {
    points->added.count = 0;
}
static inline void points_add(Points *points, Vec3 at, uint32_t item) {
    if (points->added.count == points->added.capacity) {
        LIST_RESERVE(points->added, points->added.count + 1);
    }
    points->added.items[points->added.count++] = (Point){at, item};
}
// About half the usual range is a good `cell_m`. Cells grow where points are few and far apart.
void points_sort(Points *points, float cell_m);
void points_free(Points *points);

// About how many places further on in `sorted` lie the points that are some rows away.
static inline size_t points_in_rows(const Points *points, size_t rows) {
    return points->sorted.count ? points->sorted.count * rows / (size_t)points->rows : 0;
}

typedef struct {
    const Points *points;
    int first_column, last_column, row, last_row;
    const Point *begin, *end; // the run that points_next_run last gave
} PointRuns;

static inline int points_cell(float offset_m, float per_m, int count) {
    return (int)maths_clamp(offset_m * per_m, 0, (float)(count - 1));
}

// The runs that hold every point in a box round `centre`, seen from above, and some beyond. The box
// reaches `before` towards lower coordinates, and `after` towards higher.
static inline PointRuns points_around(const Points *points, Vec3 centre, Vec2 before, Vec2 after) {
    if (points->sorted.count == 0) {
        return (PointRuns){.last_row = -1};
    }
    const float more = 1.001f, spare_m = 0.01f; // rounding must not lose a point at the very edge
    float x = centre.x - points->origin.x, y = centre.y - points->origin.y;
    return (PointRuns){points,
                       points_cell(x - (before.x * more + spare_m), points->per_m, points->columns),
                       points_cell(x + (after.x * more + spare_m), points->per_m, points->columns),
                       points_cell(y - (before.y * more + spare_m), points->per_m, points->rows),
                       points_cell(y + (after.y * more + spare_m), points->per_m, points->rows)};
}

static inline PointRuns points_near(const Points *points, Vec3 centre, float range_m) {
    return points_around(points, centre, (Vec2){range_m, range_m}, (Vec2){range_m, range_m});
}

static inline bool points_next_run(PointRuns *runs) {
    if (runs->row > runs->last_row) {
        return false;
    }
    const Points *points = runs->points;
    const uint32_t *starts = points->starts.items + (size_t)runs->row++ * (size_t)points->columns;
    runs->begin = points->sorted.items + starts[runs->first_column];
    runs->end = points->sorted.items + starts[runs->last_column + 1];
    return true;
}

// Two nested loops, so `break` does not leave it.
#define POINTS_EACH(point, points, centre, range_m) \
    for (PointRuns point##_runs = points_near(points, centre, range_m); \
         points_next_run(&point##_runs);) \
        for (const Point *(point) = point##_runs.begin; (point) < point##_runs.end; (point)++)
