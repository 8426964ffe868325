#include "base/random.h"
#include "tests/unit/space/house.h"
#include "tests/unit/unit.h"

#include <string.h>

#define RADIUS 0.4f

typedef struct {
    Level *level;
    Space *space;
    SpaceSearch *search;
} House;

static House open_house(void) {
    House house = {house_new()};
    house.space = space_new(house.level);
    house.search = space_search_new(house.space);
    return house;
}

static void close_house(House house) {
    space_search_free(house.search);
    space_free(house.space);
    level_free(house.level);
}

static SpacePath path_of(House house, SpaceRoute route) {
    SpacePath path;
    route.radius_m = RADIUS;
    space_path(house.space, house.search, &route, &path);
    return path;
}

// Follows a path by sliding, as a body does, and returns where that ends.
static Vec3 follow(House house, Vec3 at, const SpacePath *path) {
    for (uint32_t i = 0; i < path->count; i++) {
        for (int step = 0; step < 400 && vec2_length(vec3_toward(at, path->corners[i])) > 0.002f;
             step++) {
            Vec2 way = vec3_toward(at, path->corners[i]);
            at = space_slide(house.space, at,
                             vec2_scale(vec2_unit(way), maths_min(vec2_length(way), 0.3f)), RADIUS);
        }
    }
    return at;
}

TEST(a_point_means_the_nearest_or_the_lowest_floor) {
    House house = open_house();
    Vec3 floor;
    ck_assert(space_floor(house.space, (Vec3){25, 5, 9}, true, &floor) && floor.z == 0);
    ck_assert(space_floor(house.space, (Vec3){25, 5, 9}, false, &floor) && floor.z == 3);
    ck_assert(space_floor(house.space, (Vec3){25, 5, 1.7f}, false, &floor) && floor.z == 0);
    ck_assert(space_floor(house.space, (Vec3){27, 14, 1.4f}, false, &floor));
    ck_assert_float_eq_tol(floor.z, 1.5f, 0.01f);
    // The baked floor stops short of walls and edges, but the real one does not.
    ck_assert(space_floor(house.space, (Vec3){20.05f, 5, 3}, false, &floor) && floor.z == 3);
    ck_assert(space_floor(house.space, (Vec3){9.95f, 7, 0}, false, &floor) && floor.x == 9.95f);
    ck_assert(!space_floor(house.space, (Vec3){10.1f, 7, 0}, false, &floor));
    ck_assert(!space_floor(house.space, (Vec3){31, 7, 0}, false, &floor));
    // There is none inside a solid: its top is the lowest.
    ck_assert(space_floor(house.space, (Vec3){5, 16, 0}, true, &floor) && floor.z == 2.5f);
    ck_assert_uint_ne(level_island(house.level, floor), level_main_island(house.level));
    ck_assert_uint_eq(level_island(house.level, (Vec3){25, 5, 3}), level_main_island(house.level));
    close_house(house);
}

TEST(a_path_takes_the_ramp_to_the_floor_above) {
    House house = open_house();
    SpaceRoute route = {{22, 5, 0}, {22, 5, 3}};
    SpacePath path = path_of(house, route);
    ck_assert_int_eq(path.status, SPACE_PATH_FOUND);
    ck_assert(path.length_m > 24 && path.length_m < 29);
    ck_assert(vec3_distance(follow(house, route.from, &path), route.to) < 0.01f);
    ck_assert(!space_straight(house.space, (Vec3){21, 5, 0}, route.to, RADIUS));
    route.max_steps = 2;
    ck_assert_int_eq(path_of(house, route).status, SPACE_PATH_OUT_OF_STEPS);

    path = path_of(house, (SpaceRoute){{15, 10, 0}, {6, 16, 2.5f}});
    ck_assert_int_eq(path.status, SPACE_PATH_PARTIAL);
    ck_assert(path.end.z == 0 && path.end.x > 7 && path.end.x < 7.8f);
    ck_assert_int_eq(path_of(house, (SpaceRoute){{10.1f, 7, 0}, {15, 10, 0}}).status,
                     SPACE_PATH_BAD_START);
    close_house(house);
}

TEST(gates_stop_feet_but_not_plans) {
    House house = open_house();
    SpaceObstacle gates[] = {{7, house_door, true, .gate = SPACE_GATE_DOOR},
                             {8, house_window, true, .gate = SPACE_GATE_WINDOW}};
    space_set_obstacles(house.space, gates, 2);
    SpaceRoute route = {{5, 9, 0}, {15, 9, 0}};
    SpacePath path = path_of(house, route);
    ck_assert(path.status == SPACE_PATH_PARTIAL && path.end.x < 10);

    route.gates = SPACE_GATE_DOOR | SPACE_GATE_WINDOW;
    path = path_of(house, route);
    ck_assert(path.status == SPACE_PATH_FOUND && path.gate == 7);
    ck_assert(follow(house, route.from, &path).x < house_door.low.x - RADIUS / 2);
    route.shunned[0] = 7;
    ck_assert_uint_eq(path_of(house, route).gate, 8);
    route.shunned[1] = 8;
    ck_assert_int_eq(path_of(house, route).status, SPACE_PATH_PARTIAL);

    // With the window broken, the way over its sill is open.
    space_set_obstacles(house.space, gates, 1);
    path = path_of(house, (SpaceRoute){route.from, route.to});
    ck_assert(path.status == SPACE_PATH_FOUND && !path.gate);
    ck_assert(vec3_distance(follow(house, route.from, &path), route.to) < 0.01f);
    close_house(house);
}

TEST(an_obstacle_blocks_its_own_storey_alone) {
    House house = open_house();
    for (int storey = 0; storey < 2; storey++) {
        float z = 3 * (float)storey, other = 3 - z;
        SpaceObstacle crate = {1, {{24, 4, z}, {26, 6, z + 3}}, true};
        space_set_obstacles(house.space, &crate, 1);
        ck_assert(!space_straight(house.space, (Vec3){22, 5, z}, (Vec3){28, 5, z}, RADIUS));
        ck_assert(space_straight(house.space, (Vec3){22, 5, other}, (Vec3){28, 5, other}, RADIUS));
    }
    close_house(house);
}

static Vec3 random_spot(House house, Random *random) {
    for (Vec3 at;;) {
        at.x = random_between(random, 0, 30);
        at.y = random_between(random, 0, 20);
        at.z = 3 * (float)random_below(random, 2);
        if (space_nearest(house.space, at, RADIUS, 1, &at))
            return at;
    }
}

static void scatter(Random *random, SpaceObstacle *crates, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        // On a coarse lattice, so that sides often coincide.
        Vec3 at = {0.2f * (float)random_below(random, 150)};
        at.y = 0.2f * (float)random_below(random, 100);
        at.z = i % 4 ? 0 : 3;
        Vec3 size = {0.2f + 0.2f * (float)random_below(random, 10), 1, 1.5f};
        crates[i] = (SpaceObstacle){i + 1, {at, vec3_add(at, size)}, true};
    }
}

TEST(paths_among_moving_crates_can_be_walked_and_forget_the_past) {
    House house = open_house(), fresh = house;
    Random random = 3;
    SpaceObstacle crates[30];
    int found = 0;
    for (int round = 0; round < 25; round++) {
        scatter(&random, crates, COUNT_OF(crates));
        space_set_obstacles(house.space, crates, COUNT_OF(crates));
        fresh.space = space_new(house.level);
        fresh.search = space_search_new(fresh.space);
        space_set_obstacles(fresh.space, crates, COUNT_OF(crates));
        for (int i = 0; i < 30; i++) {
            SpaceRoute route = {random_spot(house, &random)};
            route.to = random_spot(house, &random);
            SpacePath path = path_of(house, route), again = path_of(fresh, route);
            ck_assert(path.length_m == again.length_m && path.steps == again.steps);
            ck_assert_int_ne(path.status, SPACE_PATH_BAD_START);
            Vec3 at = route.from;
            for (uint32_t j = 0; j < path.count; at = path.corners[j++])
                ck_assert_msg(space_straight(house.space, at, path.corners[j], RADIUS),
                              "round %d, path %d, leg %u", round, i, j);
            ck_assert(vec3_distance(follow(house, route.from, &path), at) < 0.02f);
            if (path.status == SPACE_PATH_FOUND) {
                ck_assert(vec3_distance(path.end, route.to) < 0.02f);
                found++;
            }
        }
        space_search_free(fresh.search);
        space_free(fresh.space);
    }
    ck_assert_int_gt(found, 400);
    close_house(house);
}

TEST(sliding_never_enters_anything) {
    House house = open_house();
    Random random = 4;
    SpaceObstacle crates[30];
    scatter(&random, crates, COUNT_OF(crates));
    space_set_obstacles(house.space, crates, COUNT_OF(crates));
    for (int walk = 0; walk < 100; walk++) {
        Vec3 at = random_spot(house, &random), floor;
        float heading = random_between(&random, 0, 360);
        for (int i = 0; i < 150; i++) {
            heading += random_between(&random, -20, 20);
            Vec2 step = vec2_scale(vec2_heading(heading), random_between(&random, 0, 0.4f));
            Vec3 next = space_slide(house.space, at, step, RADIUS);
            if (!space_floor(house.space, next, false, &floor) || floor.z != next.z ||
                fabsf(next.z - at.z) > 0.7f ||
                vec2_length(vec3_toward(at, next)) > vec2_length(step) + 0.01f ||
                !space_sight(house.space, vec3_raise(at, 1.5f), vec3_raise(next, 1.5f), NULL))
                ck_abort_msg("from (%g, %g, %g) to (%g, %g, %g)", at.x, at.y, at.z, next.x, next.y,
                             next.z);
            at = next;
        }
    }
    close_house(house);
}

TEST(areas_part_at_doorways_and_cover_lies_at_edges) {
    House house = open_house();
    const Level *level = house.level;
    ck_assert_int_ne(level_area_at(level, (Vec3){8, 10, 0}),
                     level_area_at(level, (Vec3){12, 10, 0}));
    ck_assert_int_ne(level_area_at(level, (Vec3){25, 5, 0}),
                     level_area_at(level, (Vec3){25, 5, 3}));
    for (uint32_t i = 0; i < level_area_count(level); i++) {
        const LevelArea *area = level_area(level, i);
        ck_assert_int_eq(level_area_at(level, area->centre), i);
        ck_assert(box_holds(area->bounds, area->centre));
        for (uint32_t j = 0; j < area->neighbour_count; j++)
            ck_assert_uint_eq(level_island(level, level_area(level, area->neighbours[j])->centre),
                              level_island(level, area->centre));
    }
    uint32_t count, by_block = 0, by_doorway = 0;
    const LevelCover *cover = level_cover(level, &count);
    for (; count--; cover++) {
        Vec2 ahead = vec2_scale(vec2_heading(cover->facing_deg), 2);
        Vec3 crouched = vec3_raise(cover->at, 0.8f), peeking = vec3_raise(cover->peek, 1.6f);
        ck_assert(!space_sight(house.space, crouched, vec3_shift(crouched, ahead), NULL));
        ck_assert(space_straight(house.space, cover->at, cover->peek, RADIUS));
        by_block += cover->low && vec3_distance(cover->at, (Vec3){15, 15, 0}) < 2;
        if (!cover->low && vec3_distance(cover->at, (Vec3){10, 10, 0}) < 2.5f)
            by_doorway += space_sight(house.space, peeking, vec3_shift(peeking, ahead), NULL);
    }
    ck_assert_uint_ge(by_block, 4);
    ck_assert_uint_eq(by_doorway, 4);
    close_house(house);
}

static uint32_t polygons_from(const MeshPlan *plan, Span baked, Bytes *fresh) {
    fresh->size = 0;
    Level *level = mesh_level_new(plan, baked, fresh, (MeshProgress){0}, NULL);
    ck_assert(level);
    uint32_t polygons = mesh_facts(level).polygons;
    level_free(level);
    return polygons;
}

TEST(a_sound_bake_is_used_and_any_other_is_made_again) {
    Triangles triangles = {0};
    add_block(&triangles, (Box){{0, 0, -1}, {9, 5, 0}});
    MeshPlan plan = {triangles.items, triangles.count, 0, {RADIUS, 1.8f, 0.5f, 45}, .cell_m = 0.4f};
    Bytes baked = {0}, fresh = {0};
    uint32_t polygons = polygons_from(&plan, (Span){0}, &baked);
    ck_assert_uint_eq(polygons_from(&plan, bytes_span(&baked), &fresh), polygons);
    ck_assert_uint_eq(fresh.size, 0);
    for (size_t i = 0; i < baked.size; i += 3) {
        baked.data[i] ^= 0x40;
        polygons_from(&plan, (Span){baked.data, i % 2 ? i : baked.size}, &fresh);
        baked.data[i] ^= 0x40;
        ck_assert(fresh.size == baked.size && !memcmp(fresh.data, baked.data, baked.size));
    }
    plan.walker.radius_m = 0.8f;
    polygons_from(&plan, bytes_span(&baked), &fresh);
    ck_assert_uint_gt(fresh.size, 0);
    bytes_free(&baked);
    bytes_free(&fresh);
    LIST_FREE(triangles);
}

// With a square of `side` by `side` posts on its floor.
static House house_of_posts(Level *level, uint32_t side, float apart_m, float thick_m) {
    House house = {level};
    house.space = space_new(house.level);
    house.search = space_search_new(house.space);
    LIST(SpaceObstacle) posts = {0};
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t row = i / side;
        Vec3 at = {((float)(i % side) + 0.5f) * apart_m, ((float)row + 0.5f) * apart_m, 0};
        LIST_PUSH(posts,
                  (SpaceObstacle){i + 1, {at, vec3_add(at, (Vec3){thick_m, thick_m, 2})}, true});
    }
    space_set_obstacles(house.space, posts.items, posts.count);
    LIST_FREE(posts);
    return house;
}

// Posts cut the floor into so many polygons that the way round the wall passes 131,072 of them.
TEST(a_search_may_visit_every_polygon) {
    enum { SIDE = 345 };
    const float apart_m = 1.6f, side_m = SIDE * apart_m;
    Triangles triangles = {0};
    add_block(&triangles, (Box){{0, 0, -1}, {side_m + 10, side_m, 0}});
    add_block(&triangles, (Box){{side_m + 4, 3, 0}, {side_m + 5, side_m, 3}});
    Level *level = level_of_triangles(&triangles, &(MeshPlan){.cell_m = 0.4f});
    House house = house_of_posts(level, SIDE, apart_m, 0.2f);
    SpacePath path = path_of(house, (SpaceRoute){{1, side_m - 1, 0}, {side_m + 8, side_m - 1, 0}});
    ck_assert_int_eq(path.status, SPACE_PATH_FOUND);
    ck_assert_uint_gt(path.steps, 2 << 17);
    close_house(house);
}

TEST(no_floor_is_lost_among_thousands_of_posts_on_one_polygon) {
    enum { SIDE = 84 };
    const float apart_m = 0.36f;
    Triangles triangles = {0};
    add_block(&triangles, (Box){{-5, -5, -1}, {60, 60, 0}});
    MeshPlan plan = {.cell_m = 0.4f, .walker = {0.15f, 1.8f, 0.5f, 45}};
    House house = house_of_posts(level_of_triangles(&triangles, &plan), SIDE, apart_m, 0.01f);
    for (uint32_t row = 1; row < SIDE; row++) {
        float y = (float)row * apart_m, length_m = SIDE * apart_m;
        SpaceRoute aisle = {{0, y, 0}, {length_m, y, 0}, 0.15f};
        SpacePath path;
        space_path(house.space, house.search, &aisle, &path);
        ck_assert_int_eq(path.status, SPACE_PATH_FOUND);
        ck_assert_float_lt(path.length_m, length_m + 0.5f);
    }
    close_house(house);
}
