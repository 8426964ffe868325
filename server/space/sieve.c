#include "space/sieve.h"

#include "base/lanes.h"

#define SLACK_M 0.01f

void sieve_resize(Sieve *sieve, size_t count) {
    size_t room = count + SIEVE_SPARE, spare_bytes = SIEVE_SPARE * sizeof(float);
    memset(LIST_RESERVE(sieve->x, room) + count, 0, spare_bytes);
    memset(LIST_RESERVE(sieve->y, room) + count, 0, spare_bytes);
    memset(LIST_RESERVE(sieve->reach_m, room) + count, 0, spare_bytes);
    memset(LIST_RESERVE(sieve->groups, room) + count, 0, spare_bytes);
}

void sieve_free(Sieve *sieve) {
    LIST_FREE(sieve->x);
    LIST_FREE(sieve->y);
    LIST_FREE(sieve->reach_m);
    LIST_FREE(sieve->groups);
}

// The tests, written once for a float and for a vector of them.
#define IN_RANGE(query, distance, reach) \
    (((distance) <= (query)->range_m + SLACK_M) & \
     ((distance) <= (query)->base_m + SLACK_M + (query)->per_reach * (reach)))
#define IN_CONE(cone, x, y, distance) \
    (((distance) <= (cone)->range_m + SLACK_M) & \
     ((cone)->heading.x * (x) + (cone)->heading.y * (y) >= (cone)->cos_half * (distance)-SLACK_M))

uint32_t sieve_find_plainly(const Sieve *sieve, const Points *points, const SieveQuery *query,
                            uint32_t *found) {
    uint32_t count = 0;
    POINTS_EACH(point, points, query->centre, query->range_m) {
        uint32_t i = (uint32_t)(point - points->sorted.items);
        if (!(sieve->groups.items[i] & query->groups))
            continue;
        float x = sieve->x.items[i] - query->centre.x, y = sieve->y.items[i] - query->centre.y;
        float distance = sqrtf(x * x + y * y);
        bool in_cone = !query->cone_count;
        for (uint32_t c = 0; c < query->cone_count; c++)
            in_cone |= IN_CONE(&query->cones[c], x, y, distance);
        found[count] = i;
        count += in_cone & IN_RANGE(query, distance, sieve->reach_m.items[i]);
    }
    return count;
}

#ifdef LANES
typedef uint32_t Four __attribute__((vector_size(16), aligned(4), may_alias));

// For each four bits, which are set.
static const Four PLACES[16] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};

LANES_CODE static uint32_t find_in_lanes(const Sieve *sieve, const Points *points,
                                         const SieveQuery *asked, uint32_t *found) {
    const SieveQuery query = *asked;
    const float *xs = sieve->x.items, *ys = sieve->y.items, *reaches = sieve->reach_m.items;
    const uint32_t *groups = sieve->groups.items;
    uint32_t count = 0;
    for (PointRuns runs = points_near(points, query.centre, query.range_m);
         points_next_run(&runs);) {
        uint32_t end = (uint32_t)(runs.end - points->sorted.items);
        uint32_t i = (uint32_t)(runs.begin - points->sorted.items);
        do {
            Floats x = lanes_floats(xs + i) - query.centre.x,
                   y = lanes_floats(ys + i) - query.centre.y;
            Floats distance = lanes_sqrt(x * x + y * y);
            Masks kept = (Masks){0} - !query.cone_count;
            for (uint32_t c = 0; c < query.cone_count; c++)
                kept |= IN_CONE(&query.cones[c], x, y, distance);
            kept &= IN_RANGE(&query, distance, lanes_floats(reaches + i)) &
                    ((lanes_masks(groups + i) & (int32_t)query.groups) != 0);
            uint32_t bits = lanes_bits(kept) & ((1u << (end - i < LANES ? end - i : LANES)) - 1);
            for (uint32_t first = 0; first < LANES; first += 4) {
                *(Four *)(found + count) = PLACES[bits >> first & 15] + (i + first);
                count += (uint32_t)__builtin_popcount(bits >> first & 15);
            }
            i += LANES;
        } while (i < end);
    }
    return count;
}
#endif

uint32_t sieve_find(const Sieve *sieve, const Points *points, const SieveQuery *query,
                    uint32_t *found) {
#ifdef LANES
    if (lanes_usable())
        return find_in_lanes(sieve, points, query, found);
#endif
    return sieve_find_plainly(sieve, points, query, found);
}
