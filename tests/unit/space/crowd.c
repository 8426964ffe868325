#include "tests/unit/space/stage.h"
#include "tests/unit/unit.h"

static const char field[] = "...................|...................|...................|"
                            "...................|...................|...................|"
                            "...................|";
static const char door[] = ".........#.........|"
                           ".........#.........|"
                           ".........#.........|"
                           "...................|"
                           ".........#.........|"
                           ".........#.........|"
                           ".........#.........|";
static const char corridor[] = ".....#########.....|"
                               ".....#########.....|"
                               ".....#########.....|"
                               "...................|"
                               ".....#########.....|"
                               ".....#########.....|"
                               ".....#########.....|";
static const char bends[] = ".....#########.....|"
                            "..........####.....|"
                            ".....####.####.....|"
                            ".....####.####.....|"
                            ".....####.####.....|"
                            ".....####..........|"
                            ".....#########.....|";
static const char two_doors[] = ".........#.........|"
                                "...................|"
                                ".........#.........|"
                                ".........#.........|"
                                ".........#.........|"
                                "...................|"
                                ".........#.........|";

// Some on each side swap ends, perhaps with one standing in the very middle.
static void cross(const char *rows, int each_side, bool idler, uint64_t seed) {
    Random random = seed;
    Stage *stage = stage_from_rows(rows, 1);
    for (int i = 0; i < 2 * each_side; i++) {
        float x = i % 2 ? 1 : 18, y = 1 + 1.2f * floorf((float)i / 2) + random_unit(&random) / 4;
        uint32_t slot = stage_add(stage, x, y);
        stage->bodies[slot].id = random_below(&random, 1000000);
        stage->bodies[slot].speed_mps = random_between(&random, 1.5f, 5);
        stage->bodies[slot].radius_m = random_between(&random, 0.3f, 0.45f);
        stage_go(stage, slot, 19 - x, y);
    }
    if (idler) {
        stage_add(stage, 9.5f, 3.5f);
    }
    stage_run(stage, 90);
    ck_assert_msg(stage_count(stage, WALK_ARRIVED) == 2 * each_side, "seed %d", (int)seed);
    ck_assert(!stage->entered_wall);
    if (each_side == 1 && !idler) {
        ck_assert_float_lt(stage->worst_overlap_m, 0.1f);
    }
    stage_free(stage);
}

TEST(walkers_get_past_each_other_where_only_one_fits) {
    const char *const levels[] = {door, corridor, bends};
    for (uint64_t seed = 0; seed < 48; seed++) {
        cross(levels[seed % 3], seed / 3 % 2 ? 4 : 1, seed / 6 % 2, seed);
    }
}

TEST(a_lone_walker_of_any_size_gets_as_far_as_its_path_at_any_tick_rate) {
    Random random = 10;
    for (int round = 0; round < 150; round++) {
        float radius_m =
            round % 3 ? random_between(&random, 0.1f, 0.6f) : random_between(&random, 0.7f, 1.8f);
        Stage *stage = stage_at_random(&random, 40, 40, radius_m > 0.6f ? 0.04f : 0.28f, true);
        SpaceRoute route = {.to = stage_any_point(stage, &random), .radius_m = radius_m};
        ck_assert(space_nearest(stage->space, stage_any_point(stage, &random), radius_m, 60,
                                &route.from));
        SpacePath path;
        space_path(stage->space, stage->search, &route, &path);
        stage_go(stage, stage_add(stage, route.from.x, route.from.y), route.to.x, route.to.y);
        stage->bodies[0].radius_m = radius_m;
        stage->bodies[0].speed_mps = random_between(&random, 1, 9);
        stage->tick.tick_s = 1 / random_between(&random, 5, 90);
        float taken_s = stage_run(stage, 200);
        ck_assert_msg(vec3_distance(stage->poses[0].at, route.to) <
                              vec3_distance(path.end, route.to) + 0.25f &&
                          taken_s < 2 + 2 * path.length_m / stage->bodies[0].speed_mps &&
                          !stage->entered_wall,
                      "round %d: %s after %g s, for %g m", round,
                      crowd_status_name(stage->walkers[0].status), taken_s, path.length_m);
        stage_free(stage);
    }
}

TEST(walkers_that_meet_head_on_in_the_open_hardly_slow) {
    Stage *stage = stage_from_rows(field, 1);
    stage_go(stage, stage_add(stage, 2, 3.5f), 17, 3.5f);
    stage_go(stage, stage_add(stage, 17, 3.5f), 2, 3.5f);
    stage->poses[1].facing_deg = 180;
    ck_assert_float_lt(stage_run(stage, 20), 5.5f);
    ck_assert_float_eq(stage->worst_overlap_m, 0);
    stage_free(stage);
}

TEST(a_sentry_in_a_door_is_squeezed_past_but_a_placed_body_blocks) {
    for (CrowdRole role = CROWD_FIRM; role <= CROWD_FIXED; role++) {
        Stage *stage = stage_from_rows(door, 1);
        stage->bodies[stage_add(stage, 9.5f, 3.5f)].role = role;
        stage_go(stage, stage_add(stage, 5, 3.5f), 14, 3.5f);
        stage_run(stage, 20);
        ck_assert_int_eq(stage->walkers[1].status, role == CROWD_FIRM ? WALK_ARRIVED : WALK_STUCK);
        ck_assert(role == CROWD_FIRM || stage->worst_overlap_m < 0.01f);
        ck_assert_float_eq(stage->poses[0].at.x, 9.5f);
        stage_free(stage);
    }
}

TEST(many_walkers_to_one_goal_settle_round_it) {
    Stage *stage = stage_from_rows(door, 1);
    for (int i = 0; i < 24; i++) {
        stage_go(stage, stage_add(stage, 1 + floorf((float)i / 6), 1 + (float)(i % 6)), 15, 3.5f);
    }
    stage_run(stage, 60);
    ck_assert_int_eq(stage_count(stage, WALK_ARRIVED), 24);
    for (int i = 0; i < 2 * STAGE_RATE; i++) {
        stage_step(stage);
    }
    ck_assert_uint_eq(stage_step(stage).moved, 0);
    for (int i = 0; i < 24; i++) {
        ck_assert_float_lt(vec3_distance(stage->poses[i].at, (Vec3){15, 3.5f}), 5);
    }
    stage_free(stage);
}

TEST(a_fast_body_that_turns_slowly_never_orbits) {
    for (int angle = 0; angle < 360; angle += 30) {
        Stage *stage = stage_from_rows(field, 1);
        stage_add(stage, 9, 3.5f);
        stage->bodies[0].speed_mps = 8;
        stage->bodies[0].turn_dps = 90;
        stage->poses[0].velocity = (Vec2){8, 0};
        Vec3 goal = vec3_shift(stage->poses[0].at, vec2_heading((float)angle));
        crowd_go(&stage->walkers[0], &stage->poses[0], goal, 0);
        for (int i = 0; i < 3 * STAGE_RATE; i++) {
            float facing_deg = stage->poses[0].facing_deg;
            stage_step(stage);
            ck_assert_float_le(fabsf(maths_turn(facing_deg, stage->poses[0].facing_deg)), 3.001f);
        }
        ck_assert_int_eq(stage->walkers[0].status, WALK_ARRIVED);
        ck_assert_float_lt(vec3_distance(stage->poses[0].at, goal), 0.1f);
        stage_free(stage);
    }
}

TEST(a_goal_that_moves_in_the_open_is_caught_without_a_search) {
    Stage *stage = stage_from_rows(field, 1);
    stage_add(stage, 1, 1);
    Vec3 prey = {4, 5};
    while (!crowd_walk_over(&stage->walkers[0]) && prey.x < 18) {
        prey.x += 2.0f / STAGE_RATE;
        crowd_go(&stage->walkers[0], &stage->poses[0], prey, 0.8f);
        ck_assert_uint_eq(stage_step(stage).searches, 0);
    }
    ck_assert_int_eq(stage->walkers[0].status, WALK_ARRIVED);
    stage_free(stage);
}

TEST(a_walk_ends_by_saying_how_it_went) {
    Stage *stage = stage_from_rows("....#..|....#..|", 1);
    stage_go(stage, stage_add(stage, 0.5f, 0.5f), 6, 0.5f);
    stage_go(stage, stage_add(stage, 4.5f, 1.5f), 1, 1);
    stage_run(stage, 5);
    ck_assert_int_eq(stage->walkers[0].status, WALK_NEAREST);
    ck_assert_float_eq_tol(stage->poses[0].at.x, 3.65f, 0.05f);
    ck_assert_int_eq(stage->walkers[1].status, WALK_BAD_START);
    stage_go(stage, 0, 6, 0.5f);
    ck_assert_int_eq(stage->walkers[0].status, WALK_NEAREST);
    stage_free(stage);
}

TEST(a_blocked_walker_stops_at_once_and_goes_round) {
    Stage *stage = stage_from_rows(two_doors, 1);
    stage_go(stage, stage_add(stage, 2, 1.5f), 16, 1.5f);
    stage_run(stage, 1.5f);
    SpaceObstacle crate = stage_block(5, 9, 1, SPACE_GATE_NONE);
    space_set_obstacles(stage->space, &crate, 1);
    ck_assert_uint_eq(stage_step(stage).searches, 1);
    ck_assert_float_lt(vec2_length(stage->poses[0].velocity), 0.5f);
    ck_assert_float_gt(stage->walkers[0].corners[0].y, 5);
    stage_run(stage, 10);
    ck_assert_int_eq(stage->walkers[0].status, WALK_ARRIVED);
    stage_free(stage);
}

TEST(a_walker_waits_at_a_gate_until_it_opens_or_is_shunned) {
    for (int opens = 0; opens <= 1; opens++) {
        Stage *stage = stage_from_rows(two_doors, 1);
        SpaceObstacle gate = stage_block(5, 9, 1, SPACE_GATE_DOOR);
        space_set_obstacles(stage->space, &gate, 1);
        stage_go(stage, stage_add(stage, 4, 0.5f), 14, 2.5f);
        stage->walkers[0].gates = SPACE_GATE_DOOR;
        for (int i = 0; i < 12 * STAGE_RATE; i++) {
            stage_step(stage);
        }
        ck_assert_int_eq(stage->walkers[0].status, WALK_AT_GATE);
        ck_assert_uint_eq(stage->walkers[0].gate, 5);
        ck_assert_float_eq_tol(stage->poses[0].at.x, 8.3f, 0.35f);
        opens ? space_set_obstacles(stage->space, NULL, 0) : crowd_shun(&stage->walkers[0], 5);
        float taken_s = stage_run(stage, 10);
        ck_assert_int_eq(stage->walkers[0].status, WALK_ARRIVED);
        ck_assert(opens ? taken_s < 2.5f : taken_s > 3);
        stage_free(stage);
    }
}

TEST(a_body_under_a_new_obstacle_is_eased_out_on_its_own_side_of_the_wall) {
    Stage *stage = stage_from_rows(door, 1);
    stage_add(stage, 8.6f, 0.5f);
    SpaceObstacle crate = {5, {{5, 0, 0}, {9, 3, 1}}, true};
    space_set_obstacles(stage->space, &crate, 1);
    for (int i = 0; i < 2 * STAGE_RATE; i++) {
        Vec3 before = stage->poses[0].at;
        stage_step(stage);
        ck_assert_float_lt(vec3_distance(before, stage->poses[0].at), 0.11f);
    }
    ck_assert(space_floor(stage->space, stage->poses[0].at, false, &(Vec3){0}));
    ck_assert(!stage->entered_wall);
    stage_free(stage);
}

TEST(a_driven_body_slides_along_walls_and_can_aim_elsewhere) {
    Stage *stage = stage_from_rows(door, 1);
    crowd_drive(&stage->walkers[stage_add(stage, 7, 4.5f)], (Vec2){4, 1});
    crowd_face(&stage->walkers[0], -90);
    for (int i = 0; i < STAGE_RATE; i++) {
        stage_step(stage);
    }
    ck_assert_float_eq_tol(stage->poses[0].at.x, 8.65f, 0.01f);
    ck_assert_float_eq_tol(stage->poses[0].at.y, 5.5f, 0.01f);
    ck_assert_float_eq(stage->poses[0].facing_deg, 270);
    stage_free(stage);
}

TEST(bodies_on_one_spot_part_and_those_across_a_wall_take_no_notice) {
    Stage *stage = stage_from_rows(field, 1);
    for (int i = 0; i < 5; i++) {
        stage_add(stage, 5, 3);
    }
    for (int i = 0; i < 3 * STAGE_RATE; i++) {
        stage->worst_overlap_m = 0;
        stage_step(stage);
    }
    ck_assert_float_lt(stage->worst_overlap_m, 0.06f);
    stage_free(stage);

    stage = stage_from_rows("......#......|......#......|......#......|......#......|", 0.2f);
    stage_add(stage, 0.9f, 0.4f);
    stage_add(stage, 1.5f, 0.4f);
    ck_assert_uint_eq(stage_step(stage).moved, 0);
    stage_free(stage);
}

TEST(searches_are_granted_in_the_order_asked) {
    Stage *stage = stage_from_rows(door, 1);
    stage->tick.path_steps = 1;
    for (uint32_t i = 0; i < 3; i++) {
        stage_add(stage, 1 + 2 * (float)i, 0.5f);
    }
    stage_go(stage, 1, 15, 0.5f);
    stage_go(stage, 2, 16, 0.5f);
    ck_assert_uint_eq(stage_step(stage).waiting, 1);
    ck_assert_int_eq(stage->walkers[1].status, WALK_WALKING);
    stage_go(stage, 0, 17, 0.5f);
    stage_step(stage);
    ck_assert_int_eq(stage->walkers[2].status, WALK_WALKING);
    ck_assert_int_eq(stage->walkers[0].status, WALK_WAITING);
    stage_free(stage);
}

static Stage *busy_stage(int threads) {
    Random random = 9;
    Stage *stage = stage_at_random(&random, 60, 60, 0.15f, false);
    stage_use_threads(stage, threads);
    for (int i = 0; i < 300; i++) {
        Vec3 at = stage_floor_point(stage, &random), goal = stage_any_point(stage, &random);
        stage_go(stage, stage_add(stage, at.x, at.y), goal.x, goal.y);
    }
    return stage;
}

TEST(neither_threads_nor_a_new_crowd_change_the_result) {
    Stage *one = busy_stage(1), *four = busy_stage(4);
    for (int i = 0; i < 4 * STAGE_RATE; i++) {
        if (i == STAGE_RATE) {
            stage_use_threads(four, 3);
        }
        ck_assert_uint_eq(stage_step(one).path_steps, stage_step(four).path_steps);
    }
    for (uint32_t i = 0; i < one->tick.count; i++) {
        ck_assert_float_eq(vec3_distance(one->poses[i].at, four->poses[i].at), 0);
    }
    ck_assert(!one->entered_wall);
    stage_free(one);
    stage_free(four);
}
