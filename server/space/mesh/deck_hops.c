#include "space/mesh/deck_hops.h"

#include "space/mesh/hops.h"
#include "space/mesh/scout.h"
#include "space/mesh/sight.h"

#define WIDE_M 1.6f // the middle of a top this wide is at the end of an arm's reach
#define NARROWEST_M 0.5f
#define STAIR_JUMPS 3 // how far above a crate to look, since others may be stacked beside it

// Whether baked floor lies within a jump sideways, and between two heights.
static bool has_floor_beside(const MeshLevel *level, Box box, float low_z, float high_z) {
    Box near = box_widened(box, level->reach.across_m + level->margin_m);
    FloorWalk walk = floor_near(&level->floor, near);
    for (uint32_t base; (base = floor_next(&level->floor, &walk)) != NAV_NONE;) {
        const NavGround *ground = &level->floor.grounds.items[base];
        if (!ground->perch && ground->box.high.z > low_z && ground->box.low.z < high_z &&
            boxes_touch(near, ground->box))
            return true;
    }
    return false;
}

bool mesh_find_top(const Level *base, Obstacle *obstacle) {
    const MeshLevel *level = (const MeshLevel *)base;
    const SpaceObstacle *given = &obstacle->given;
    Vec3 size = vec3_sub(given->box.high, given->box.low), top = obstacle_centre(obstacle);
    float narrow_m = maths_min(size.x, size.y), above_m = STAIR_JUMPS * level->reach.up_m;
    if (!given->stops_feet || given->gate || narrow_m < NARROWEST_M ||
        size.z <= mesh_step_m(level) || size.z > level->reach.up_m)
        return true;
    top.z = given->box.high.z;
    float room_m = maths_max(above_m, level->walker.height_m);
    BvhHit hit;
    if (mesh_first_solid(level, top, vec3_raise(top, room_m), &hit)) {
        room_m *= hit.fraction;
        above_m = room_m - level->walker.height_m; // any floor that is higher is another storey's
    }
    float low_z = maths_max(top.z - mesh_step_m(level), given->box.low.z + mesh_step_m(level));
    obstacle->has_top =
        above_m >= 0 &&
        (narrow_m > WIDE_M || has_floor_beside(level, obstacle->extent, low_z, top.z + above_m));
    return true;
}

static bool is_near_a_change(const MeshSpace *space, Box extent) {
    Box near = box_widened(extent, scout_range_m(&space->view) + space->view.margin_m);
    for (size_t i = 0; i < space->space.changed.count; i++) {
        const Obstacle *changed = &space->space.changed.items[i];
        if (changed->has_top && boxes_touch(near, changed->extent))
            return true;
    }
    return false;
}

static bool by_deck(const void *a, const void *b, const void *context) {
    (void)context;
    return ((const DeckHop *)a)->deck < ((const DeckHop *)b)->deck;
}

// Whether the polygons that it was fitted to still have their numbers.
static bool still_fits(const Floor *floor, const DeckHop *kept) {
    bool fits = kept->fitted.type != LINK_NONE;
    for (int i = 0; fits && i < 2; i++) {
        uint32_t base = kept->fitted.ends[i];
        fits = base < floor->indexed || (base < floor->grounds.count && kept->end_decks[i] &&
                                         floor->grounds.items[base].deck == kept->end_decks[i]);
    }
    return fits;
}

static void refit(const MeshLevel *level, DeckHop *kept) {
    kept->fitted = kept->hop;
    if (!mesh_fit_hop(level, &kept->fitted, level->margin_m))
        kept->fitted = (Hop){0};
    for (int i = 0; kept->fitted.type && i < 2; i++)
        kept->end_decks[i] = level->floor.grounds.items[kept->fitted.ends[i]].deck;
}

void mesh_scout_decks(MeshSpace *space) {
    const Floor *floor = &space->view.floor;
    size_t kept = 0;
    for (size_t i = 0; i < space->deck_hops.count; i++)
        if (!is_near_a_change(space, space->deck_hops.items[i].extent))
            space->deck_hops.items[kept++] = space->deck_hops.items[i];
    space->deck_hops.count = kept;
    Scout scout = {&space->view};
    for (uint32_t top = floor->indexed; top < floor->grounds.count; top++) {
        const NavGround *ground = &floor->grounds.items[top];
        if (!ground->deck || !is_near_a_change(space, ground->box))
            continue;
        scout.found.count = 0;
        scout_polygon(&scout, top);
        for (size_t i = 0; i < scout.found.count; i++)
            LIST_PUSH(space->deck_hops, (DeckHop){ground->deck, ground->box, scout.found.items[i]});
    }
    LIST_FREE(scout.found);
    SORT(space->deck_hops.items, space->deck_hops.count, by_deck, NULL);
    for (size_t i = 0; i < space->deck_hops.count; i++)
        if (!still_fits(floor, &space->deck_hops.items[i]))
            refit(&space->view, &space->deck_hops.items[i]);
}
