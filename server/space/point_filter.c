#include "space/point_filter.h"

#include "base/lanes.h"

#define SLACK_M 0.01f

void point_filter_resize(PointFilter *filter, size_t count) {
    size_t room = count + POINT_FILTER_SPARE, spare_bytes = POINT_FILTER_SPARE * sizeof(float);
    memset(LIST_RESERVE(filter->x, room) + count, 0, spare_bytes);
    memset(LIST_RESERVE(filter->y, room) + count, 0, spare_bytes);
    memset(LIST_RESERVE(filter->reach_m, room) + count, 0, spare_bytes);
    memset(LIST_RESERVE(filter->groups, room) + count, 0, spare_bytes);
}

void point_filter_free(PointFilter *filter) {
    LIST_FREE(filter->x);
    LIST_FREE(filter->y);
    LIST_FREE(filter->reach_m);
    LIST_FREE(filter->groups);
}

// The tests, written once for a float and for a vector of them.
#define IN_RANGE(query, distance, reach) \
    (((distance) <= (query)->range_m + SLACK_M) & \
     ((distance) <= (query)->base_m + SLACK_M + (query)->per_reach * (reach)))
#define IN_CONE(cone, x, y, distance) \
    (((distance) <= (cone)->range_m + SLACK_M) & \
     ((cone)->heading.x * (x) + (cone)->heading.y * (y) >= (cone)->cos_half * (distance)-SLACK_M))

// How far a cone reaches along an axis, given the parts of its heading along and across that.
static inline float extent_m(const PointFilterCone *cone, float sin_half, float along,
                             float across) {
    return cone->range_m *
           (along >= cone->cos_half ? 1 : along * cone->cos_half + fabsf(across) * sin_half);
}

// The runs under the cones' own box, which for a long and narrow cone is much the smaller.
static PointRuns runs_under_cones(const Points *points, const PointFilterQuery *query) {
    Vec2 before = {0, 0}, after = {0, 0};
    for (const PointFilterCone *cone = query->cones; cone != query->cones + query->cone_count;
         cone++) {
        float sin_half = sqrtf(maths_max(0, 1 - cone->cos_half * cone->cos_half));
        Vec2 way = cone->heading;
        before = (Vec2){maths_max(before.x, extent_m(cone, sin_half, -way.x, way.y)),
                        maths_max(before.y, extent_m(cone, sin_half, -way.y, way.x))};
        after = (Vec2){maths_max(after.x, extent_m(cone, sin_half, way.x, way.y)),
                       maths_max(after.y, extent_m(cone, sin_half, way.y, way.x))};
    }
    Vec2 spare = {query->range_m * 0.002f + SLACK_M, query->range_m * 0.002f + SLACK_M};
    return points_around(points, query->centre, vec2_add(before, spare), vec2_add(after, spare));
}

static inline __attribute__((always_inline)) PointRuns runs_for(const Points *points,
                                                                const PointFilterQuery *query) {
    return query->cone_count && query->cones->cos_half >= 0
               ? runs_under_cones(points, query)
               : points_near(points, query->centre, query->range_m + SLACK_M);
}

static inline bool passes(const PointFilter *filter, const PointFilterQuery *query, uint32_t i) {
    float x = filter->x.items[i] - query->centre.x, y = filter->y.items[i] - query->centre.y;
    float distance = sqrtf(x * x + y * y);
    bool in_cone = !query->cone_count;
    for (uint32_t c = 0; c < query->cone_count; c++)
        in_cone |= IN_CONE(&query->cones[c], x, y, distance);
    return in_cone & IN_RANGE(query, distance, filter->reach_m.items[i]);
}

uint32_t point_filter_find_plainly(const PointFilter *filter, const Points *points,
                                   const PointFilterQuery *query, uint32_t *found) {
    uint32_t count = 0;
    for (PointRuns runs = runs_for(points, query); points_next_run(&runs);) {
        for (const Point *point = runs.begin; point != runs.end; point++) {
            uint32_t i = found[count] = (uint32_t)(point - points->sorted.items);
            count += filter->groups.items[i] & query->groups && passes(filter, query, i);
        }
    }
    return count;
}

#ifdef LANES
typedef uint32_t Four __attribute__((vector_size(16), aligned(4), may_alias));

// For each four bits, which are set.
static const Four PLACES[16] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};

// `cones` is a constant where that lets the compiler unroll it.
LANES_CODE static inline __attribute__((always_inline)) uint32_t
sift_runs(const PointFilter *filter, PointRuns runs, const PointFilterQuery *asked, uint32_t cones,
          uint32_t *found) {
    const PointFilterQuery query = *asked;
    const float *xs = filter->x.items, *ys = filter->y.items, *reaches = filter->reach_m.items;
    const uint32_t *groups = filter->groups.items;
    size_t columns = (size_t)runs.points->columns,
           across = (size_t)(runs.last_column - runs.first_column) + 1;
    const uint32_t *starts =
        runs.points->starts.items + (size_t)runs.row * columns + runs.first_column;
    uint32_t *next = found;
    for (int row = runs.row; row <= runs.last_row; row++, starts += columns) {
        uint32_t i = starts[0], end = starts[across];
        do {
            Floats x = lanes_floats(xs + i) - query.centre.x,
                   y = lanes_floats(ys + i) - query.centre.y;
            Floats distance = lanes_sqrt(x * x + y * y);
            Masks kept = (Masks){0} - !cones, indices = LANES_IN_ORDER + (int32_t)i;
            for (uint32_t c = 0; c < cones; c++)
                kept |= IN_CONE(&query.cones[c], x, y, distance);
            kept &= IN_RANGE(&query, distance, lanes_floats(reaches + i)) &
                    (indices < (int32_t)end) &
                    ((lanes_masks(groups + i) & (int32_t)query.groups) != 0);
            uint32_t bits = lanes_bits(kept);
            *(Four *)next = PLACES[bits & 15] + i;
            if (LANES > 4)
                *(Four *)(next + __builtin_popcount(bits & 15)) = PLACES[bits >> 4] + (i + 4);
            next += __builtin_popcount(bits);
            i += LANES;
        } while (i < end);
    }
    return (uint32_t)(next - found);
}

LANES_CODE static uint32_t find_in_lanes(const PointFilter *filter, const Points *points,
                                         const PointFilterQuery *query, uint32_t *found) {
    PointRuns runs = runs_for(points, query);
    if (runs.row > runs.last_row)
        return 0;
    if (!query->cone_count)
        return sift_runs(filter, runs, query, 0, found);
    if (query->cone_count == 1)
        return sift_runs(filter, runs, query, 1, found);
    return sift_runs(filter, runs, query, query->cone_count, found);
}
#endif

uint32_t point_filter_find(const PointFilter *filter, const Points *points,
                           const PointFilterQuery *query, uint32_t *found) {
#ifdef LANES
    if (lanes_usable())
        return find_in_lanes(filter, points, query, found);
#endif
    return point_filter_find_plainly(filter, points, query, found);
}
