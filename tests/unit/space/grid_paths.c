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

// Two halls 100 cells deep, with a gap of some width in the middle of the wall between them.
static Stage *halls_with_gap(int gap) {
    enum { WIDTH = 201, HEIGHT = 100 };
    static char rows[(WIDTH + 1) * HEIGHT + 1];
    for (int y = 0, first = (HEIGHT - gap) / 2; y < HEIGHT; y++) {
        char *row = rows + (size_t)y * (WIDTH + 1);
        memset(row, '.', WIDTH);
        row[WIDTH / 2] = y >= first && y < first + gap ? '.' : '#';
        row[WIDTH] = '|';
    }
    return stage_from_rows(rows, 1);
}

TEST(a_body_of_any_width_needs_a_gap_of_four_fifths_of_it) {
    for (int gap = 4; gap <= 76; gap += 12) {
        Stage *stage = halls_with_gap(gap);
        // More widths than a search keeps views for.
        for (int span = 2; span <= 80; span += 2) {
            SpaceRoute route = {{50, 50}, {150, 50}, (float)span / 1.6f};
            ck_assert_int_eq(find(stage, route).status,
                             span <= gap ? SPACE_PATH_FOUND : SPACE_PATH_PARTIAL);
            // Pushed, it squeezes to 95% of the 90% of its span that it keeps clear.
            Vec3 end = route.from;
            for (int step = 0; step < 100; step++) {
                end = space_slide(stage->space, end, (Vec2){1, 0}, route.radius_m);
            }
            if (span <= gap || 0.95 * 0.9 * span > gap) {
                ck_assert_msg(span <= gap ? end.x > 149 : end.x < 100,
                              "a span of %d at a gap of %d stops at %g", span, gap, end.x);
            }
        }
        stage_free(stage);
    }
}

TEST(a_wide_body_has_its_way_back_when_a_block_is_taken_away) {
    Stage *stage = halls_with_gap(60);
    SpaceRoute route = {{50, 50}, {150, 50}, 25};
    SpaceObstacle block = stage_block(1, 100, 50, SPACE_GATE_NONE);
    for (uint32_t turn = 0; turn < 4; turn++) {
        space_set_obstacles(stage->space, &block, turn % 2);
        ck_assert_int_eq(find(stage, route).status,
                         turn % 2 ? SPACE_PATH_PARTIAL : SPACE_PATH_FOUND);
    }
    stage_free(stage);
}

TEST(a_body_too_wide_for_where_it_stands_is_as_slim_as_that_place_needs) {
    Stage *stage = halls_with_gap(30);
    SpaceRoute route = {{100.5f, 50}, {150, 50}, 40};
    ck_assert_int_eq(find(stage, route).status, SPACE_PATH_FOUND);
    route = (SpaceRoute){{50, 50}, {150, 50}, 1e6f};
    ck_assert_int_eq(find(stage, route).status, SPACE_PATH_PARTIAL);
    Vec3 clear;
    ck_assert(!space_nearest(stage->space, route.from, 1e6f, 1000, &clear));
    ck_assert(space_nearest(stage->space, (Vec3){1, 1, 0}, 40, 1000, &clear));
    ck_assert(vec3_distance(clear, (Vec3){28.8f, 28.8f, 0}) < 1);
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
