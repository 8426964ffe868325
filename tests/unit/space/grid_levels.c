#include "tests/unit/space/stage.h"
#include "tests/unit/unit.h"

#include <string.h>

TEST(rooms_are_split_at_doorways) {
    Stage *stage = stage_from_rows(".....#.....#..|"
                                   ".....#.....#..|"
                                   "...........###|"
                                   ".....#.....#..|"
                                   "#.####..####..|"
                                   "...........#..|"
                                   "...........#..|"
                                   "...........#..|"
                                   "...........#..|",
                                   1);
    const Level *level = stage->level;
    ck_assert_uint_eq(level_area_count(level), 5);
    int32_t left = level_area_at(level, (Vec3){0, 0}), hall = level_area_at(level, (Vec3){0, 8});
    ck_assert_int_eq(level_area_at(level, (Vec3){4.5f, 3.5f}), left);
    ck_assert_int_ne(level_area_at(level, (Vec3){6.5f, 2.5f}), left);
    ck_assert_int_eq(level_area_at(level, (Vec3){10.5f, 5.5f}), hall);
    ck_assert_uint_eq(level_area(level, (uint32_t)hall)->neighbour_count, 2);
    ck_assert_int_eq(level_area_at(level, (Vec3){5.5f, 0.5f}), -1);
    ck_assert_uint_eq(level_island(level, (Vec3){0, 0}), level_main_island(level));
    ck_assert_uint_ne(level_island(level, (Vec3){13, 0}), level_island(level, (Vec3){13, 5}));
    stage_free(stage);
}

TEST(areas_cover_the_floor_in_pieces_the_size_of_a_room) {
    Random random = 8;
    for (int round = 0; round < 10; round++) {
        Stage *stage = stage_at_random(&random, 70, 50, 0.05f * (float)round, true);
        const Level *level = stage->level;
        float floor_m2 = 0;
        for (uint32_t i = 0; i < level_area_count(level); i++) {
            const LevelArea *area = level_area(level, i);
            floor_m2 += area->floor_m2;
            ck_assert_int_eq(level_area_at(level, area->centre), i);
            ck_assert(box_holds(area->bounds, area->centre) && area->floor_m2 < 400);
        }
        for (int i = 0; i < 70 * 50; i++) {
            floor_m2 -= grid_plan(level)->cells[i] == GRID_FLOOR ? 1.0f : 0.0f;
        }
        ck_assert_float_eq(floor_m2, 0);
        stage_free(stage);
    }
}

TEST(cover_shelters_and_its_peek_sees) {
    Stage *stage = stage_from_rows("...........|...........|...........|"
                                   "...##..c...|...##......|"
                                   "...........|...........|...........|",
                                   1);
    uint32_t count, low = 0;
    const LevelCover *cover = level_cover(stage->level, &count);
    ck_assert_uint_eq(count, 8 + 4);
    for (uint32_t i = 0; i < count; i++) {
        Vec2 ahead = vec2_scale(vec2_heading(cover[i].facing_deg), 2);
        Vec3 crouched = vec3_raise(cover[i].at, 0.9f), peeking = vec3_raise(cover[i].peek, 1.6f);
        ck_assert(!space_sight(stage->space, crouched, vec3_shift(crouched, ahead), NULL));
        ck_assert(space_sight(stage->space, peeking, vec3_shift(peeking, ahead), NULL));
        low += cover[i].low;
    }
    ck_assert_uint_eq(low, 4);
    stage_free(stage);
}

TEST(a_vast_level_has_all_its_cover) {
    enum { PILLARS = 380, SIDE = 5 * PILLARS };
    uint8_t *cells = memory_new((size_t)SIDE * SIDE, 1);
    for (int i = 0; i < SIDE * SIDE; i++) {
        cells[i] = i % 5 == 2 && i / SIDE % 5 == 2 ? GRID_WALL : GRID_FLOOR;
    }
    Stage *stage = stage_from_plan(&(GridPlan){SIDE, SIDE, 0, 0, 1, cells});
    uint32_t count;
    level_cover(stage->level, &count);
    ck_assert_uint_eq(count, 8 * PILLARS * PILLARS);
    stage_free(stage);
    free(cells);
}

TEST(a_level_keeps_its_origin_cell_size_and_light) {
    const uint8_t cells[] = {0, 0, 0, 1, 2, 3}, light[] = {255, 0, 255, 255, 255, 255};
    Stage *stage = stage_from_plan(&(GridPlan){3, 2, -10, -1, 2, cells, light});
    ck_assert_float_eq(level_bounds(stage->level).low.x, -20);
    ck_assert_float_eq(level_light(stage->level, (Vec3){-17, -1}), 0);
    ck_assert_float_eq(level_light(stage->level, (Vec3){-16, -1}), 1);
    ck_assert_double_eq(
        grid_octile_length(stage->space, stage->search, (Vec3){-20, -2}, (Vec3){-15, -1}), 2);
    Arena arena = {0};
    const Doc *doc = level_describe(stage->level, &arena);
    ck_assert_str_eq(doc_text(doc_get(doc, "cells"), ""), "3.#=%");
    ck_assert_str_eq(doc_text(doc_get(doc, "light"), ""), "pa4p");
    arena_free(&arena);
    stage_free(stage);
}

TEST(a_plan_past_the_limits_is_refused) {
    Error error;
    ck_assert(!grid_level_new(&(GridPlan){GRID_MAX_SIDE, GRID_MAX_SIDE, .cell_m = 1}, &error));
    ck_assert(strstr(error.message, "the limit is"));
    ck_assert(!grid_level_new(&(GridPlan){1, 1, .cell_m = NAN}, &error));
    ck_assert(!grid_level_new(&(GridPlan){1, 1, INT32_MAX, .cell_m = 1}, &error));
}
