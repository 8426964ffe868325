// Paths by placed links on a grid: the search from link to link against that from cell to cell.
#include "tests/unit/space/stage.h"
#include "tests/unit/unit.h"

enum { LINKS = 10 };

// What the searches go by: a link counts for more than its length. `linked` counts those taken.
static float cost_m(const Stage *stage, Vec3 at, const SpacePath *path, int *linked) {
    float length_m = 0, extra_m = 0;
    for (uint32_t i = 0; i < path->count; at = path->corners[i++]) {
        Vec3 to = path->corners[i];
        length_m += vec3_distance(at, to);
        if (path->link_types[i])
            extra_m += link_cost_m(path->link_types[i], at, to) - vec3_distance(at, to);
        else
            ck_assert(space_straight(stage->space, at, to, 0));
        *linked += path->link_types[i] != LINK_NONE;
    }
    ck_assert(path->cut ? length_m <= path->length_m + 0.01f
                        : fabsf(length_m - path->length_m) < 0.01f);
    return path->length_m + extra_m;
}

TEST(a_grid_path_from_link_to_link_is_as_good_as_one_from_cell_to_cell) {
    Random random = 11;
    float prices[SPACE_MAX_MARKS];
    for (int i = 0; i < SPACE_MAX_MARKS; i++)
        prices[i] = 1;
    int linked = 0, chained = 0;
    for (int round = 0; round < 60; round++) {
        Stage *stage = stage_at_random(&random, 30, 30, 0.36f, false);
        SpaceLink links[LINKS];
        for (int i = 0; i < LINKS; i++) {
            links[i] = (SpaceLink){(uint16_t)(i + 1), LINK_LIFT, i % 3 == 0,
                                   stage_floor_point(stage, &random)};
            do
                links[i].to = stage_floor_point(stage, &random);
            while (vec3_distance(links[i].from, links[i].to) > 9);
        }
        space_set_links(stage->space, links, LINKS);
        // Prices, even those that change nothing, call for the search from cell to cell.
        space_set_patches(stage->space, &(SpaceObstacle){1, {{0, 0, -1}, {30, 30, 1}}, .marks = 1},
                          1);
        for (int i = 0; i < 60; i++) {
            SpaceRoute route = {stage_floor_point(stage, &random), .radius_m = 0.3f};
            route.to = stage_floor_point(stage, &random);
            SpacePath quick, plain;
            space_path(stage->space, stage->search, &route, &quick);
            route.prices = prices;
            space_path(stage->space, stage->search, &route, &plain);
            ck_assert_int_eq(quick.status, plain.status);
            if (quick.status != SPACE_PATH_FOUND)
                continue;
            int taken = 0, others = 0;
            float quick_m = cost_m(stage, route.from, &quick, &taken),
                  plain_m = cost_m(stage, route.from, &plain, &others);
            ck_assert(quick.cut || plain.cut || quick_m < 1.06f * plain_m + 0.5f);
            ck_assert(vec3_distance(quick.end, plain.end) < 0.01f);
            linked += taken > 0;
            chained += taken > 1;
        }
        stage_free(stage);
    }
    ck_assert_msg(linked > 200 && chained > 30, "%d, %d", linked, chained);
}
