// The fast paths of space/ against the plain ones.
#include "space/clearings.h"
#include "space/point_filter.h"
#include "tests/unit/space/stage.h"
#include "tests/unit/unit.h"

enum { MOST = 500 };

typedef struct {
    Points points;
    PointFilter filter;
} Throng;

// On a half-metre lattice, so that many points lie exactly on a range or on a cone's edge.
static Vec3 lattice_point(Random *random) {
    float x = floorf(random_between(random, 0, 80)) / 2;
    return (Vec3){x, floorf(random_between(random, 0, 80)) / 2, 0};
}

static void scatter(Throng *throng, Random *random, uint32_t count) {
    points_clear(&throng->points);
    for (uint32_t i = 0; i < count; i++)
        points_add(&throng->points, lattice_point(random), i);
    points_sort(&throng->points, 5);
    point_filter_resize(&throng->filter, count);
    for (uint32_t i = 0; i < count; i++) {
        Point point = throng->points.sorted.items[i];
        point_filter_set(&throng->filter, i, point.at, (float)(point.item % 9),
                         1u << point.item % 32);
    }
}

static bool passes(const PointFilterQuery *query, Point point, float slack_m) {
    Vec2 offset = vec3_toward(query->centre, point.at);
    float distance_m = vec2_length(offset) - slack_m;
    bool in_cone = !query->cone_count;
    for (const PointFilterCone *cone = query->cones; cone != query->cones + query->cone_count;
         cone++)
        in_cone |= distance_m <= cone->range_m && vec2_dot(cone->heading, offset) + slack_m >=
                                                      cone->cos_half * vec2_length(offset);
    return in_cone && query->groups >> point.item % 32 & 1 && distance_m <= query->range_m &&
           distance_m <= query->base_m + query->per_reach * (float)(point.item % 9);
}

TEST(the_filter_finds_the_same_with_and_without_simd_and_misses_nothing) {
    Random random = 9;
    Throng throng = {0};
    uint32_t total = 0;
    for (uint32_t round = 0; round < 600; round++) {
        uint32_t count = round * 37 % MOST, fast[MOST + POINT_FILTER_SPARE],
                 plain[MOST + POINT_FILTER_SPARE];
        scatter(&throng, &random, count);
        PointFilterCone cones[3];
        for (int i = 0; i < 3; i++) {
            cones[i].heading = vec2_heading(45 * (float)random_below(&random, 8));
            cones[i].cos_half = maths_cos(45 * (float)random_below(&random, 5));
            cones[i].range_m = (float)random_below(&random, 30);
        }
        PointFilterQuery query = {lattice_point(&random),   (float)(round % 31),
                                  round % 3 ? INFINITY : 1, 2,
                                  .cone_count = round % 4,  .cones = cones};
        query.groups = (uint32_t)random_next(&random);
        uint32_t found = point_filter_find(&throng.filter, &throng.points, &query, fast), next = 0;
        ck_assert_uint_eq(found,
                          point_filter_find_plainly(&throng.filter, &throng.points, &query, plain));
        ck_assert(memcmp(fast, plain, found * sizeof *fast) == 0);
        bool right = true;
        for (uint32_t i = 0; i < count; i++) {
            bool kept = next < found && fast[next] == i;
            right &= kept == passes(&query, throng.points.sorted.items[i], kept ? 0.02f : 0);
            next += kept;
        }
        ck_assert(right && next == found);
        total += found;
    }
    ck_assert_uint_gt(total, 5000);
    points_free(&throng.points);
    point_filter_free(&throng.filter);
}

static bool all_floor(const uint8_t *cells, int side, Vec2 low, Vec2 high) {
    for (int y = maths_floor(low.y); y <= maths_floor(high.y); y++)
        for (int x = maths_floor(low.x); x <= maths_floor(high.x); x++)
            if (x < 0 || y < 0 || x >= side || y >= side || cells[y * side + x])
                return false;
    return true;
}

TEST(a_clearing_holds_a_box_just_when_all_its_cells_are_floor) {
    enum { SIDE = 40 };
    Random random = 3;
    uint8_t cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i] = random_below(&random, 60) == 0;
    Clearings clearings = clearings_new(cells, SIDE, SIDE, (Vec2){-10, 4}, 0.5f);
    int held = 0, wrong = 0;
    for (int i = 0; i < 20000; i++) {
        Vec2 low, high;
        low.x = random_between(&random, -2, SIDE);
        low.y = random_between(&random, -2, SIDE);
        high.x = low.x + random_between(&random, 0, 9);
        high.y = low.y + random_between(&random, 0, 9);
        bool holds = clearings_hold(&clearings, (Vec2){(low.x - 10) / 2, (high.y + 4) / 2},
                                    (Vec2){(high.x - 10) / 2, (low.y + 4) / 2}, 0.25f);
        Vec2 margin = holds ? (Vec2){0.5f, 0.5f} : (Vec2){0.55f, 0.55f};
        wrong += holds != all_floor(cells, SIDE, vec2_sub(low, margin), vec2_add(high, margin));
        held += holds;
    }
    ck_assert_int_eq(wrong, 0);
    ck_assert_int_gt(held, 5000);
    ck_assert(!clearings_hold(&clearings, (Vec2){NAN, 5}, (Vec2){5, 5}, 0));
    ck_assert(!clearings_hold(&clearings, (Vec2){5, 5}, (Vec2){5, NAN}, 0));
    clearings_free(&clearings);
    ck_assert(!clearings_hold(&clearings, (Vec2){0, 0}, (Vec2){0, 0}, 0));
}

typedef struct {
    int barriers;
    bool all_floor, grazes; // it comes so near a corner that small steps cannot be trusted
} Crossing;

static Crossing cross_in_small_steps(const GridPlan *plan, Vec3 from, Vec3 to) {
    enum { STEPS = 1500 };
    Crossing crossing = {.all_floor = true};
    bool was_inside = false;
    for (int i = 0; i <= STEPS; i++) {
        Vec3 at = vec3_add(from, vec3_scale(vec3_sub(to, from), (float)i / STEPS));
        uint8_t cell = plan->cells[(int)at.y * plan->width + (int)at.x];
        bool inside = cell == GRID_WALL || cell == GRID_GLASS;
        crossing.barriers += inside && !was_inside;
        crossing.all_floor &= cell == GRID_FLOOR;
        float off_x = fabsf(at.x - floorf(at.x + 0.5f)), off_y = fabsf(at.y - floorf(at.y + 0.5f));
        crossing.grazes |= (i % STEPS ? maths_max(off_x, off_y) : maths_min(off_x, off_y)) < 0.01f;
        was_inside = inside;
    }
    return crossing;
}

// Large enough to be summed in blocks of one, two and four cells.
TEST(lines_in_clearings_and_barriers_by_rows_agree_with_small_steps) {
    Random random = 5;
    int held = 0, crossed = 0, wrong = 0;
    for (int side = 61; side < 700; side += 290) {
        Stage *stage = stage_at_random(&random, side, side, 0.02f, true);
        const GridPlan *plan = grid_plan(stage->level);
        Clearings clearings = clearings_new(plan->cells, side, side, (Vec2){0, 0}, 1);
        for (int i = 0; i < 1500; i++) {
            Vec3 from = stage_any_point(stage, &random), to = from;
            to.x = maths_clamp(to.x + random_between(&random, -9, 9), 0.1f, (float)side - 0.1f);
            to.y = maths_clamp(to.y + random_between(&random, -9, 9), 0.1f, (float)side - 0.1f);
            Crossing crossing = cross_in_small_steps(plan, from, to);
            bool holds = clearings_hold_line(&clearings, vec3_flat(from), vec3_flat(to), 0);
            wrong += holds && !crossing.all_floor;
            wrong +=
                !crossing.grazes && space_barriers(stage->space, from, to, 99) != crossing.barriers;
            held += holds;
            crossed += !crossing.grazes && crossing.barriers;
        }
        clearings_free(&clearings);
        stage_free(stage);
    }
    ck_assert_int_eq(wrong, 0);
    ck_assert(held > 1000 && crossed > 300);
}

TEST(a_box_of_65536_walls_is_no_clearing) {
    enum { SIDE = 258 };
    uint8_t *cells = memset(memory_new(SIDE, SIDE), 1, (size_t)SIDE * SIDE);
    Clearings clearings = clearings_new(cells, SIDE, SIDE, (Vec2){0, 0}, 1);
    ck_assert(!clearings_hold(&clearings, (Vec2){0.5f, 0.5f}, (Vec2){255.5f, 255.5f}, 0));
    clearings_free(&clearings);
    free(cells);
}

TEST(a_search_finds_every_way_that_is_plainly_there) {
    Random random = 7;
    int plain = 0, doubted = 0;
    for (int level = 0; level < 8; level++) {
        Stage *stage = stage_at_random(&random, 40, 40, 0.15f + 0.04f * (float)level, true);
        for (int i = 0; i < 200; i++) {
            SpaceRoute route = {.from = stage_floor_point(stage, &random)};
            route.to = stage_any_point(stage, &random);
            route.radius_m = random_between(&random, 0.1f, 1);
            SpacePath path;
            space_path(stage->space, stage->search, &route, &path);
            bool joined = space_plainly_joined(stage->space, &route);
            ck_assert(!joined || path.status == SPACE_PATH_FOUND);
            plain += joined;
            doubted += path.status != SPACE_PATH_FOUND;
        }
        stage_free(stage);
    }
    ck_assert(plain > 200 && doubted > 200);
}
