// Searches of a Points that cost no more when it holds very many, far apart or in a heap. Distances
// are seen from above.
#pragma once

#include "space/points.h"

enum {
    NEAREST_PACKED = 32,  // a cell that holds more is laid out as a k-d tree
    NEAREST_MOST = 64,    // that points_nearest can give
    NEAREST_THRONG = 256, // so many round one place are too many to go through
};

// For points_sort: puts the median in the middle, and each half likewise, by x and y in turn.
void nearest_lay_out(Point *cell, uint32_t count);

// Is given some points, and returns the square of the distance below which more are wanted.
typedef float (*PointsVisit)(void *context, const Point *begin, const Point *end);
// Visits at least every point that is nearer than the range and than what was last returned. It
// works outwards, so a visitor that narrows the range meets few others.
void points_outwards(const Points *points, Vec3 centre, float range_m, PointsVisit visit,
                     void *context);

// Writes the indices into `sorted` of the `most` nearest in range, in no fixed order, and returns
// how many there are.
uint32_t points_nearest(const Points *points, Vec3 centre, float range_m, uint32_t most,
                        uint32_t *found);

// Whether some are packed together, and POINTS_EACH would go through more than `many`.
static inline bool points_throng(const Points *points, Vec3 centre, float range_m, size_t many) {
    if (!points->packed)
        return false;
    size_t count = 0;
    for (PointRuns runs = points_near(points, centre, range_m); points_next_run(&runs);)
        count += (size_t)(runs.end - runs.begin);
    return count > many;
}

typedef struct {
    PointRuns runs;
    uint32_t waiting; // in `nearest`
    uint32_t nearest[NEAREST_MOST];
} Neighbourhood;

// In a throng only the NEAREST_MOST nearest, and otherwise as points_near.
Neighbourhood *neighbourhood_begin(Neighbourhood *near, const Points *points, Vec3 centre,
                                   float range_m);
bool neighbourhood_next_run(Neighbourhood *near);

// As POINTS_EACH, for a caller that can make do with the nearest of a throng.
#define NEIGHBOURS_EACH(point, points, centre, range_m) \
    for (Neighbourhood point##_room, \
         *point##_near = neighbourhood_begin(&point##_room, points, centre, range_m); \
         neighbourhood_next_run(point##_near);) \
        for (const Point *(point) = point##_near->runs.begin; (point) < point##_near->runs.end; \
             (point)++)
