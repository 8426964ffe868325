#include "space/points.h"
#include "tests/unit/space/stage.h"
#include "tests/unit/unit.h"

static bool sees(const Stage *stage, Vec3 from, Vec3 to) {
    SpaceHit hit;
    bool clear = space_sight(stage->space, from, to, NULL);
    ck_assert(clear == space_sight(stage->space, from, to, &hit));
    ck_assert(clear == space_sight(stage->space, to, from, NULL));
    return clear;
}

// Tests the line against every cell as a box, made larger or smaller by a margin.
static bool plainly_sees(const GridPlan *plan, Vec3 from, Vec3 to, float margin) {
    for (int row = 0; row < plan->height; row++) {
        for (int column = 0; column < plan->width; column++) {
            GridCell kind = plan->cells[row * plan->width + column];
            float x = (float)column, y = (float)row,
                  top = kind == GRID_WALL ? 9 : SPACE_LOW_COVER_M;
            Box box = {{x - margin, y - margin, -1},
                       {x + 1 + margin, y + 1 + margin, top + margin}};
            if ((kind == GRID_WALL || kind == GRID_LOW_COVER) && box_meets(box, from, to, NULL)) {
                return false;
            }
        }
    }
    return true;
}

TEST(sight_agrees_with_a_test_of_every_cell) {
    Random random = 4;
    int clear = 0, rounds = 20, lines = 1000;
    for (int round = 0; round < rounds; round++) {
        Stage *stage = stage_at_random(&random, round % 2 ? 90 : 12, 12, 0.04f, round % 4 < 2);
        for (int i = 0; i < lines; i++) {
            Vec3 ends[2];
            for (int end = 0; end < 2; end++) {
                Vec3 at = stage_any_point(stage, &random);
                // Lines between the corners and middles of cells are the ones that graze.
                ends[end] = i % 2 ? at : (Vec3){floorf(2 * at.x) / 2, floorf(2 * at.y) / 2, 0};
                ends[end].z = random_between(&random, 0.5f, 2);
            }
            bool seen = sees(stage, ends[0], ends[1]);
            ck_assert(seen == plainly_sees(grid_plan(stage->level), ends[0], ends[1],
                                           seen ? -0.002f : 0.002f));
            clear += seen;
        }
        stage_free(stage);
    }
    ck_assert(clear > rounds * lines / 4 && clear < rounds * lines * 3 / 4);
}

TEST(walls_that_touch_at_a_corner_block_but_one_corner_does_not) {
    Stage *stage = stage_from_rows(".#.#..|#.....|", 1);
    ck_assert(!sees(stage, (Vec3){0.5f, 0.5f, 1.6f}, (Vec3){1.5f, 1.5f, 1.6f}));
    ck_assert_int_eq(space_barriers(stage->space, (Vec3){0.5f, 0.5f}, (Vec3){1.5f, 1.5f}, 9), 1);
    ck_assert(!space_straight(stage->space, (Vec3){0.5f, 0.5f}, (Vec3){1.5f, 1.5f}, 0));
    ck_assert(sees(stage, (Vec3){2.5f, 0.5f, 1.6f}, (Vec3){3.5f, 1.5f, 1.6f}));
    ck_assert(sees(stage, (Vec3){4.5f, 0.5f, 1.6f}, (Vec3){3.5f, 1.5f, 1.6f}));
    stage_free(stage);
}

TEST(glass_stops_feet_and_low_cover_hides_one_who_crouches) {
    Stage *stage = stage_from_rows("..g...c.|", 1);
    Vec3 eye = {0.5f, 0.5f, 1.6f};
    SpaceHit hit;
    ck_assert(sees(stage, eye, (Vec3){7.5f, 0.5f, 1.6f}));
    ck_assert(!space_sight(stage->space, eye, (Vec3){7.5f, 0.5f, 0.9f}, &hit));
    ck_assert_str_eq(hit.what, "low cover");
    ck_assert_float_eq_tol(hit.at.x, 6, 0.01f);
    ck_assert(!space_straight(stage->space, eye, (Vec3){3.5f, 0.5f}, 0.3f));
    stage_free(stage);
}

TEST(obstacles_block_and_muffle_but_can_be_seen_themselves) {
    Stage *stage = stage_from_rows("....##.g..|", 1);
    SpaceObstacle door = stage_block(7, 2, 0, SPACE_GATE_DOOR);
    Vec3 eye = {0.5f, 0.5f, 1.6f}, far = {9.5f, 0.5f, 1.6f};
    SpaceHit hit;
    ck_assert_int_eq(space_barriers(stage->space, eye, far, 9), 2);
    space_set_obstacles(stage->space, &door, 1);
    ck_assert_int_eq(space_barriers(stage->space, eye, far, 9), 3);
    ck_assert_int_eq(space_barriers(stage->space, eye, far, 1), 1);
    ck_assert(!space_sight(stage->space, eye, far, &hit) && hit.obstacle == 7);
    ck_assert(!space_sight(stage->space, far, eye, &hit) && hit.obstacle == 0);
    ck_assert(sees(stage, eye, (Vec3){2.5f, 0.5f, 1}));
    stage_free(stage);
}

TEST(many_obstacles_are_each_counted_once) {
    Random random = 5;
    Stage *stage = stage_at_random(&random, 100, 60, 0, false);
    SpaceObstacle blocks[200];
    for (uint32_t i = 0; i < COUNT_OF(blocks); i++) {
        Vec3 at = stage_any_point(stage, &random);
        blocks[i] = stage_block(i + 1, at.x, at.y, SPACE_GATE_NONE);
        blocks[i].box.high.x += (float)(i % 15);
        blocks[i].box.high.y += (float)(i % 11);
    }
    space_set_obstacles(stage->space, blocks, COUNT_OF(blocks));
    for (int line = 0; line < 500; line++) {
        Vec3 from = vec3_raise(stage_any_point(stage, &random), 1);
        Vec3 to = vec3_raise(stage_any_point(stage, &random), 1);
        int plain = 0;
        for (size_t i = 0; i < COUNT_OF(blocks); i++) {
            Box box = blocks[i].box;
            plain += box_meets(box, from, to, NULL) && !box_holds(box, from) && !box_holds(box, to);
        }
        ck_assert_int_eq(space_barriers(stage->space, from, to, 999), plain);
    }
    stage_free(stage);
}

static float wall_gap_m(const GridPlan *plan, Vec3 at) {
    float least = 9;
    for (int y = (int)at.y - 1; y <= (int)at.y + 1; y++) {
        for (int x = (int)at.x - 1; x <= (int)at.x + 1; x++) {
            if (x < 0 || y < 0 || x >= plan->width || y >= plan->height ||
                plan->cells[y * plan->width + x] != GRID_FLOOR) {
                least = fminf(least, hypotf(at.x - maths_clamp(at.x, (float)x, (float)x + 1),
                                            at.y - maths_clamp(at.y, (float)y, (float)y + 1)));
            }
        }
    }
    return least;
}

TEST(sliding_and_straight_lines_keep_clear_of_walls) {
    Random random = 6;
    for (int round = 0; round < 40; round++) {
        Stage *stage = stage_at_random(&random, 16, 16, round % 2 ? 0.35f : 0.08f, true);
        const GridPlan *plan = grid_plan(stage->level);
        float radius = random_between(&random, 0.05f, 0.45f);
        Vec3 at;
        ck_assert(space_nearest(stage->space, stage_any_point(stage, &random), radius, 20, &at));
        uint32_t island = level_island(stage->level, at);
        for (int i = 0; i < 200; i++) {
            Vec2 way = vec2_heading(random_between(&random, 0, 360));
            Vec2 step = vec2_scale(way, random_between(&random, 0, i % 4 ? 0.3f : 6));
            float least = 9;
            for (int k = 0; k <= 200; k++) {
                least = fminf(least,
                              wall_gap_m(plan, vec3_shift(at, vec2_scale(step, (float)k / 200))));
            }
            bool straight = space_straight(stage->space, at, vec3_shift(at, step), radius);
            ck_assert(straight ? least > 0.96f * radius : least < radius + 0.02f);
            at = space_slide(stage->space, at, step, radius);
            ck_assert_float_gt(wall_gap_m(plan, at), radius - 0.001f);
            ck_assert_uint_eq(level_island(stage->level, at), island);
        }
        stage_free(stage);
    }
}

TEST(points_that_are_not_numbers_or_far_off_are_in_a_wall) {
    Stage *stage = stage_from_rows("...|...|", 1);
    const Vec3 inside = {1, 1}, odd[] = {{NAN, 1}, {1, INFINITY}, {-1e30f, 1e30f}, {3, 1}};
    for (size_t i = 0; i < COUNT_OF(odd); i++) {
        Vec3 found;
        ck_assert(!space_floor(stage->space, odd[i], false, &found));
        ck_assert(!sees(stage, inside, odd[i]));
        ck_assert(!space_straight(stage->space, inside, odd[i], 0.3f));
        ck_assert(!space_nearest(stage->space, odd[i], 0.3f, 0.1f, &found));
        found = space_slide(stage->space, inside, vec3_flat(odd[i]), 0.3f);
        ck_assert_uint_eq(level_island(stage->level, found), 1);
    }
    stage_free(stage);
}

TEST(the_point_index_agrees_with_brute_force) {
    Random random = 7;
    Points points = {0};
    for (uint32_t count = 0; count < 600; count += 37) {
        float side = count % 2 ? 30 : 3000;
        points_clear(&points);
        for (uint32_t i = 0; i < count; i++) {
            float x = floorf(random_between(&random, -side, side));
            points_add(&points, (Vec3){x, floorf(random_between(&random, -side, side)), 0}, i);
        }
        points_sort(&points, 4);
        for (int query = 0; query < 50; query++) {
            Vec3 centre = {floorf(random_between(&random, -2 * side, side)), (float)query, 0};
            float range = floorf(random_between(&random, 0, side));
            uint64_t indexed = 0, plain = 0;
            POINTS_EACH(point, &points, centre, range) {
                indexed +=
                    vec3_distance(point->at, centre) <= range ? random_stream(1, point->item) : 0;
            }
            for (uint32_t i = 0; i < count; i++) {
                plain += vec3_distance(points.added.items[i].at, centre) <= range
                             ? random_stream(1, i)
                             : 0;
            }
            ck_assert_uint_eq(indexed, plain);
        }
    }
    points_free(&points);
}
