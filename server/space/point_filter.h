// Picks from a Points those of wanted groups that lie in range and in some cone, several at a time:
// with AVX2 where the CPU has it, with NEON on ARM64, and otherwise one by one. All give the same
// answer. Defining MENACE_SCALAR leaves out the first two.
#pragma once

#include "space/points.h"

enum { POINT_FILTER_SPARE = 8 };

// Zero to start. Its entries are in the order of the Points' `sorted`.
typedef struct {
    LIST(float) x, y, reach_m;
    LIST(uint32_t) groups;
} PointFilter;

// Follow it with a point_filter_set for every point.
void point_filter_resize(PointFilter *filter, size_t count);
void point_filter_free(PointFilter *filter);

static inline void point_filter_set(PointFilter *filter, size_t index, Vec3 at, float reach_m,
                                    uint32_t groups) {
    filter->x.items[index] = at.x;
    filter->y.items[index] = at.y;
    filter->reach_m.items[index] = reach_m;
    filter->groups.items[index] = groups;
}

typedef struct {
    Vec2 heading;
    float cos_half, range_m;
} PointFilterCone;

// Seen from above, and a centimetre generous, so that an exact test can follow.
typedef struct {
    Vec3 centre;
    float range_m;           // no point is further than this,
    float base_m, per_reach; // nor than base_m + per_reach * its own reach
    uint32_t groups;
    uint32_t cone_count; // 0 for all round
    const PointFilterCone *cones;
} PointFilterQuery;

// Writes indices into `sorted`, in rising order, and returns how many. `found` needs room for every
// point and POINT_FILTER_SPARE more.
uint32_t point_filter_find(const PointFilter *filter, const Points *points,
                           const PointFilterQuery *query, uint32_t *found);
// The same without SIMD.
uint32_t point_filter_find_plainly(const PointFilter *filter, const Points *points,
                                   const PointFilterQuery *query, uint32_t *found);
