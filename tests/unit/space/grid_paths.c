#include "tests/unit/space/stage.h"
#include "tests/unit/unit.h"

static bool is_free(const Stage *stage, int x, int y) {
    return space_floor(stage->space, (Vec3){(float)x + 0.5f, (float)y + 0.5f, 0}, false,
                       &(Vec3){0});
}

// Plain Dijkstra, by looking through every cell for the nearest. The caller frees the lengths.
static double *plain_lengths(const Stage *stage, Vec3 from) {
    int width = grid_plan(stage->level)->width, count = width * grid_plan(stage->level)->height;
    double *lengths = memory_new((size_t)count, sizeof *lengths);
    bool *done = memory_new((size_t)count, sizeof *done);
    for (int i = 0; i < count; i++) {
        lengths[i] = INFINITY;
    }
    int at = (int)from.y * width + (int)from.x;
    for (lengths[at] = 0; at >= 0;) {
        int x = at % width, y = at / width;
        done[at] = true;
        for (int way = 0; way < 9; way++) {
            int dx = way % 3 - 1, dy = way / 3 - 1, next = at + dy * width + dx;
            if (is_free(stage, x + dx, y + dy) && is_free(stage, x + dx, y) &&
                is_free(stage, x, y + dy)) {
                lengths[next] = fmin(lengths[next], lengths[at] + hypot(dx, dy));
            }
        }
        at = -1;
        for (int i = 0; i < count; i++) {
            at = !done[i] && lengths[i] < (at < 0 ? INFINITY : lengths[at]) ? i : at;
        }
    }
    free(done);
    return lengths;
}

// Wide or tall enough for a scan to need several words, and some with obstacles.
static Stage *random_stage(Random *random, int round) {
    int along = 20 + (int)random_below(random, 130), across = 1200 / along;
    float chance = (float)(round % 8) * 0.05f + 0.005f;
    Stage *stage = stage_at_random(random, round % 3 ? along : across, round % 3 ? across : along,
                                   chance, true);
    SpaceObstacle blocks[20];
    for (uint32_t i = 0; i < COUNT_OF(blocks); i++) {
        Vec3 at = stage_any_point(stage, random);
        blocks[i] = stage_block(i + 1, at.x, at.y, SPACE_GATE_NONE);
    }
    space_set_obstacles(stage->space, blocks, COUNT_OF(blocks));
    space_set_obstacles(stage->space, blocks + 5, round % 2 ? 15 : 0);
    return stage;
}

static SpacePath find(const Stage *stage, SpaceRoute route) {
    SpacePath path;
    space_path(stage->space, stage->search, &route, &path);
    return path;
}

typedef void (*TripCheck)(const Stage *stage, Vec3 from, Vec3 to, const double *lengths,
                          double plain);

static void check_random_trips(Random random, TripCheck check) {
    for (int round = 0; round < 48; round++) {
        Stage *stage = random_stage(&random, round);
        Vec3 from = stage_floor_point(stage, &random);
        double *lengths = plain_lengths(stage, from);
        for (int i = 0; i < 100; i++) {
            Vec3 to = stage_any_point(stage, &random);
            double plain = lengths[(int)to.y * grid_plan(stage->level)->width + (int)to.x];
            check(stage, from, to, lengths, plain);
        }
        free(lengths);
        stage_free(stage);
    }
}

static float nearest_reachable_m(const Stage *stage, const double *lengths, Vec3 to) {
    const GridPlan *plan = grid_plan(stage->level);
    float least = INFINITY;
    for (int y = 0; y < plan->height; y++) {
        for (int x = 0; x < plan->width; x++) {
            float distance = vec3_distance(to, (Vec3){(float)x + 0.5f, (float)y + 0.5f, 0});
            least = isinf(lengths[y * plan->width + x]) ? least : fminf(least, distance);
        }
    }
    return least;
}

static void check_length(const Stage *stage, Vec3 from, Vec3 to, const double *lengths,
                         double plain) {
    (void)lengths;
    ck_assert_double_eq_tol(grid_octile_length(stage->space, stage->search, from, to),
                            isinf(plain) ? -1 : plain, 1e-7);
}

TEST(jump_point_search_agrees_with_dijkstra) {
    check_random_trips(1, check_length);
}

static void check_path(const Stage *stage, Vec3 from, Vec3 to, const double *lengths,
                       double plain) {
    Vec3 at = from;
    SpacePath path = find(stage, (SpaceRoute){from, to, 0.35f});
    ck_assert_int_eq(path.status, isinf(plain) ? SPACE_PATH_PARTIAL : SPACE_PATH_FOUND);
    ck_assert_double_le(path.length_m, plain + 1.5);
    ck_assert_float_le(vec3_distance(path.end, to), nearest_reachable_m(stage, lengths, to) + 0.1f);
    for (uint32_t j = 0; j < path.count; at = path.corners[j++]) {
        ck_assert(space_straight(stage->space, at, path.corners[j], 0.25f));
    }
    ck_assert(path.cut || vec3_distance(at, path.end) == 0);
}

TEST(smoothed_paths_are_walkable_short_and_end_as_near_as_can_be) {
    check_random_trips(2, check_path);
}

static const char two_doors[] = "....#....|"
                                ".........|"
                                "....#....|"
                                "....#....|"
                                ".........|"
                                ".........|"
                                "....#....|";

TEST(a_wide_body_takes_the_wide_door) {
    Stage *stage = stage_from_rows(two_doors, 1);
    SpaceRoute route = {{1.5f, 1.5f}, {7.5f, 1.5f}, 0.4f};
    ck_assert_float_eq(find(stage, route).length_m, 6);
    route.radius_m = 0.9f;
    SpacePath path = find(stage, route);
    ck_assert_int_eq(path.status, SPACE_PATH_FOUND);
    ck_assert_float_eq_tol(path.corners[0].y, 5, 0.2f);
    route.radius_m = 1.4f;
    path = find(stage, route);
    ck_assert_int_eq(path.status, SPACE_PATH_PARTIAL);
    ck_assert_float_lt(path.end.x, 3);
    stage_free(stage);
}

TEST(gates_are_passed_only_by_those_who_may) {
    Stage *stage = stage_from_rows(two_doors, 1);
    SpaceObstacle door = stage_block(7, 4, 1, SPACE_GATE_DOOR);
    space_set_obstacles(stage->space, &door, 1);
    SpaceRoute route = {{1.5f, 1.5f}, {7.5f, 1.5f}, 0.4f, SPACE_GATE_DOOR};
    ck_assert_uint_eq(find(stage, route).gate, 7);
    ck_assert_float_eq(find(stage, route).length_m, 6);
    route.shunned[2] = 7;
    ck_assert_uint_eq(find(stage, route).gate, 0);
    ck_assert_float_gt(find(stage, route).length_m, 8);
    route = (SpaceRoute){route.from, route.to, 0.4f, SPACE_GATE_WINDOW};
    ck_assert_float_gt(find(stage, route).length_m, 8);
    space_set_obstacles(stage->space, NULL, 0);
    ck_assert_float_eq(find(stage, route).length_m, 6);
    stage_free(stage);
}

TEST(a_search_keeps_to_its_budget_and_refuses_a_start_in_a_wall) {
    Random random = 3;
    Stage *stage = stage_at_random(&random, 200, 200, 0.15f, false);
    SpaceRoute route = {level_area(stage->level, 20)->centre, {190.5f, 190.5f}, 0.3f};
    uint32_t needed = find(stage, route).steps;
    route.max_steps = needed / 10;
    ck_assert_int_eq(find(stage, route).status, SPACE_PATH_OUT_OF_STEPS);
    ck_assert_uint_lt(find(stage, route).steps, needed / 8);
    route.max_steps = needed;
    ck_assert_uint_eq(find(stage, route).steps, needed);
    route.from.x = -3;
    ck_assert_int_eq(find(stage, route).status, SPACE_PATH_BAD_START);
    stage_free(stage);
}
