// A level that changes bit by bit must be the same as one that is given everything at once.
#include "tests/unit/space/house.h"
#include "tests/unit/space/stage.h"
#include "tests/unit/unit.h"

enum { BOXES = 24, PATCHES = 6, LINKS = 3 };

typedef struct {
    SpaceObstacle boxes[BOXES], patches[PATCHES];
    SpaceLink links[LINKS];
} Overlay;

static SpaceObstacle any_box(const Stage *stage, Random *random, uint32_t id) {
    Vec3 at = stage_floor_point(stage, random), size = {random_between(random, 0.3f, 4)};
    size.y = random_between(random, 0.3f, 3);
    size.z = random_between(random, 0.2f, 1.5f);
    SpaceObstacle box = {id, {at, vec3_add(at, size)}, random_below(random, 5) > 0};
    box.turn_deg = id % 2 ? random_between(random, 0, 360) : 0;
    box.walkable = id % 3 == 0 && box.stops_feet;
    box.gate = id % 3 == 1 && id < 12 ? SPACE_GATE_DOOR : SPACE_GATE_NONE;
    return box;
}

static void change(const Stage *stage, Random *random, Overlay *overlay, uint32_t which) {
    uint32_t patch = which % PATCHES, link = which % LINKS;
    overlay->boxes[which] = any_box(stage, random, which + 1);
    overlay->patches[patch] = (SpaceObstacle){patch + 1, any_box(stage, random, 1).box,
                                              .marks = (FloorMarks)(1 << patch % 3)};
    overlay->links[link] =
        (SpaceLink){(uint16_t)(link + 1), LINK_LIFT, .from = stage_floor_point(stage, random)};
    overlay->links[link].to = stage_floor_point(stage, random);
}

static void lay(Space *space, const Overlay *overlay) {
    space_set_links(space, overlay->links, LINKS);
    space_set_obstacles(space, overlay->boxes, BOXES);
    space_set_patches(space, overlay->patches, PATCHES);
}

// Returns whether it arrives.
static bool compare_paths(const Stage *stage, const Space *fresh, Random *random) {
    float prices[SPACE_MAX_MARKS] = {4, 0.5f, SPACE_FORBIDDEN};
    for (int i = 3; i < SPACE_MAX_MARKS; i++)
        prices[i] = 1;
    SpaceRoute route = {.radius_m = 0.35f,
                        .agility = {1, 3, 2, true},
                        .prices = random_below(random, 2) ? prices : NULL};
    ck_assert(space_nearest(fresh, stage_any_point(stage, random), 0.35f, 30, &route.from));
    route.to = stage_floor_point(stage, random);
    SpaceSearch *search = space_search_new(fresh);
    SpacePath path, again;
    space_path(stage->space, stage->search, &route, &path);
    space_path(fresh, search, &route, &again);
    space_search_free(search);
    ck_assert(path.status == again.status && path.length_m == again.length_m &&
              path.steps == again.steps);
    Vec3 at = route.from;
    for (uint32_t i = 0; i < path.count; at = path.corners[i++])
        ck_assert_msg(path.link_types[i] ||
                          (space_straight(fresh, at, path.corners[i], 0.05f) &&
                           space_line_cost(fresh, at, path.corners[i], route.prices) < INFINITY),
                      "from [%g, %g, %g] to [%g, %g, %g]", at.x, at.y, at.z, path.corners[i].x,
                      path.corners[i].y, path.corners[i].z);
    return path.status == SPACE_PATH_FOUND;
}

static void change_and_compare(Stage *stage, Random *random) {
    Overlay overlay;
    int found = 0;
    for (uint32_t i = 0; i < BOXES; i++)
        change(stage, random, &overlay, i);
    for (int round = 0; round < 100; round++) {
        change(stage, random, &overlay, random_below(random, BOXES));
        Space *fresh = space_new(stage->level);
        lay(stage->space, &overlay);
        lay(fresh, &overlay);
        ck_assert_uint_eq(space_ways_hash(fresh), space_ways_hash(stage->space));
        for (int i = 0; i < 8; i++)
            found += compare_paths(stage, fresh, random);
        space_free(fresh);
    }
    ck_assert_int_gt(found, 400);
    stage_free(stage);
}

TEST(a_mesh_that_changes_forgets_its_past) {
    Random random = 21;
    change_and_compare(stage_from_level(house_new()), &random);
}

TEST(a_grid_that_changes_forgets_its_past) {
    Random random = 22;
    change_and_compare(stage_at_random(&random, 36, 28, 0.15f, true), &random);
}

static bool are_neighbours(const Stage *stage, Vec3 from, Vec3 to) {
    const Level *level = stage->level;
    const LevelArea *area = space_area(stage->space, (uint32_t)level_area_at(level, from));
    for (uint32_t i = 0; i < area->neighbour_count; i++)
        if ((int32_t)area->neighbours[i] == level_area_at(level, to))
            return true;
    return false;
}

TEST(a_link_makes_neighbours_of_the_areas_at_its_ends) {
    Stage *stage = stage_from_rows("....#....|....#....|....#....|", 1);
    SpaceLink drop = {1, LINK_DROP, true, {3.5f, 1.5f, 0}, {5.5f, 1.5f, 0}};
    ck_assert(!are_neighbours(stage, drop.from, drop.to));
    space_set_links(stage->space, &drop, 1);
    ck_assert(are_neighbours(stage, drop.from, drop.to));
    ck_assert(!are_neighbours(stage, drop.to, drop.from));
    space_set_links(stage->space, NULL, 0);
    ck_assert(!are_neighbours(stage, drop.from, drop.to));
    stage_free(stage);
}

static void bridge_the_gap(Stage *stage) {
    const Vec3 near = {2, 2, 0}, far = {10, 2, 0};
    const SpaceObstacle planks[] = {{1, {{4, 1, -0.2f}, {6, 3, 0}}, true, .walkable = true},
                                    {2, {{6, 1, -0.2f}, {8, 3, 0}}, true, .walkable = true}};
    space_set_obstacles(stage->space, planks, 1);
    ck_assert(!are_neighbours(stage, near, far));
    space_set_obstacles(stage->space, planks, 2);
    ck_assert(are_neighbours(stage, near, far) && are_neighbours(stage, far, near));
    space_set_obstacles(stage->space, NULL, 0);
    ck_assert(!are_neighbours(stage, far, near));
    stage_free(stage);
}

TEST(a_whole_bridge_makes_neighbours_of_the_areas_at_its_ends) {
    bridge_the_gap(stage_from_rows("....gggg....|....gggg....|....gggg....|....gggg....|", 1));
    Triangles banks = {0};
    add_block(&banks, (Box){{0, 0, -1}, {4, 4, 0}});
    add_block(&banks, (Box){{8, 0, -1}, {12, 4, 0}});
    bridge_the_gap(stage_from_level(level_of_triangles(&banks, &(MeshPlan){0})));
}
