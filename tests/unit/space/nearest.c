// The outward searches agree with a plain scan, however the points lie.
#include "space/nearest.h"
#include "base/random.h"
#include "base/sort.h"
#include "tests/unit/unit.h"

enum { COUNT = 600 };

// Some scattered, some packed and some on one spot.
static Vec3 place(uint64_t *random, float spread_m) {
    const float spreads_m[] = {spread_m, 4, 0};
    float within_m = spreads_m[random_below(random, 3)];
    float x = random_between(random, -within_m, within_m);
    return (Vec3){x + 3, random_between(random, -within_m, within_m), 0};
}

static uint64_t nearness(Vec3 centre, const Point *point) {
    Vec2 offset = vec3_toward(centre, point->at);
    return maths_bits(vec2_dot(offset, offset));
}

static void check_nearest(const Points *points, Vec3 centre, float range_m, uint32_t most) {
    Sorted all[COUNT], given[NEAREST_MOST];
    uint32_t within = 0, found[NEAREST_MOST];
    for (size_t i = 0; i < points->added.count; i++) {
        all[within] = (Sorted){nearness(centre, &points->added.items[i])};
        within += all[within].key <= maths_bits(range_m * range_m);
    }
    sort_by_key(all, within);
    uint32_t count = points_nearest(points, centre, range_m, most, found);
    ck_assert_uint_eq(count, within < most ? within : most);
    bool met[COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const Point *point = &points->sorted.items[found[i]];
        ck_assert(!met[point->item]);
        met[point->item] = true;
        given[i] = (Sorted){nearness(centre, point)};
    }
    sort_by_key(given, count);
    for (uint32_t i = 0; i < count; i++)
        if (given[i].key != all[i].key)
            ck_abort_msg("number %u of the nearest is not the scan's", i);
}

TEST(the_nearest_points_are_those_that_a_scan_finds) {
    uint64_t random = random_stream(1, 1);
    Points points = {0};
    for (int round = 0; round < 24; round++) {
        float spread_m = round % 2 ? 30 : 3000;
        points_clear(&points);
        for (uint32_t i = 0, count = round ? random_below(&random, COUNT) : 0; i < count; i++)
            points_add(&points, place(&random, spread_m), i);
        points_sort(&points, 7);
        const float ranges_m[] = {0, 2, 25, 1e6f};
        for (int i = 0; i < 20; i++) {
            Vec3 centre = place(&random, 2 * spread_m);
            check_nearest(&points, centre, ranges_m[i % 4],
                          1 + random_below(&random, NEAREST_MOST));
        }
    }
    points_free(&points);
}

static float count_visits(void *context, const Point *begin, const Point *end) {
    *(size_t *)context += (size_t)(end - begin);
    return INFINITY;
}

TEST(an_outward_search_that_never_narrows_meets_each_point_once) {
    uint64_t random = random_stream(2, 1);
    Points points = {0};
    for (uint32_t i = 0; i < COUNT; i++)
        points_add(&points, place(&random, 100), i);
    points_sort(&points, 7);
    ck_assert(points.packed);
    size_t visits = 0;
    points_outwards(&points, (Vec3){-50, 20, 0}, 1e6f, count_visits, &visits);
    ck_assert_uint_eq(visits, COUNT);
    points_free(&points);
}
