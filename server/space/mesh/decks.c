#include "space/mesh/decks.h"

#include "space/mesh/hops.h"
#include "space/mesh/locate.h"
#include "space/mesh/sight.h"

#define LEAST_HALF_M 0.05f  // a plank still has a strip to walk along
#define WIDEST_CRACK_M 0.3f // between a box and the floor that it joins

Box mesh_deck_top(const MeshLevel *level, const Obstacle *deck) {
    Box box = deck->given.box;
    Vec2 half = vec2_scale(vec3_toward(box.low, box.high), 0.5f);
    Vec2 in = {maths_min(level->walker.radius_m, half.x - LEAST_HALF_M),
               maths_min(level->walker.radius_m, half.y - LEAST_HALF_M)};
    return (Box){vec3_shift(box.low, in), vec3_shift(box.high, vec2_scale(in, -1))};
}

static void top_corners(const Obstacle *deck, Box box, Vec3 corners[4]) {
    for (int i = 0; i < 4; i++)
        corners[i] = obstacle_turn(deck,
                                   (Vec3){i == 1 || i == 2 ? box.high.x : box.low.x,
                                          i >= 2 ? box.high.y : box.low.y, box.high.z},
                                   1);
}

// Corners that coincide are taken as one.
static void add_polygon(Floor *floor, const Vec3 given[4], uint32_t island, uint32_t deck) {
    Vec3 at[4];
    uint32_t count = 0;
    for (int i = 0; i < 4; i++)
        if (vec2_length(vec3_toward(given[i], given[(i + 1) % 4])) > NAV_TOUCH_M)
            at[count++] = given[i];
    if (count < 3)
        return;
    const Triangle surface[] = {{at[0], at[1], at[2]}, {at[0], at[2], at[count - 1]}};
    if (floor_add(floor, at, count, surface, count - 2, true)) {
        floor->grounds.items[floor->grounds.count - 1].island = island;
        floor->grounds.items[floor->grounds.count - 1].deck = deck;
    }
}

// One side of a top, and the polygon whose edges it is looking at.
typedef struct {
    MeshLevel *level;
    Vec3 start;
    Vec2 along, out;
    float length_m;
    uint32_t island, other;
} Side;

// Whether a body could walk from the side to a point: nothing is in the way, and floor is
// underfoot.
static bool is_passable(const Side *side, Vec3 from, Vec3 to) {
    const MeshLevel *level = side->level;
    float step_m = mesh_step_m(level), length_m = vec3_distance(from, to), missing_m = 0, z;
    BvhHit hit;
    from = vec3_raise(from, step_m);
    to = vec3_raise(to, step_m);
    enum { PROBES = 16 };
    for (int i = 0; i < PROBES; i++) {
        Vec3 at = vec3_add(from, vec3_scale(vec3_sub(to, from), ((float)i + 0.5f) / PROBES));
        missing_m += mesh_drop(&level->level, at, 2 * step_m, &z) ? 0 : length_m / PROBES;
    }
    return missing_m <= WIDEST_CRACK_M && !mesh_first_solid(level, from, to, &hit);
}

// Narrows a stretch of an edge to where `value + rate * metres along it` is from 0 to `most`.
static void narrow(float stretch[2], float value, float rate, float most) {
    if (fabsf(rate) < 1e-6f) {
        stretch[1] = value >= 0 && value <= most ? stretch[1] : -1;
        return;
    }
    stretch[0] = maths_max(stretch[0], maths_min(-value / rate, (most - value) / rate));
    stretch[1] = maths_min(stretch[1], maths_max(-value / rate, (most - value) / rate));
}

static void add_apron(void *context, Vec2 start, Vec2 along, float length_m) {
    const Side *side = context;
    Floor *floor = &side->level->floor;
    Vec2 offset = vec2_sub(start, vec3_flat(side->start));
    float stretch[] = {0, length_m};
    narrow(stretch, vec2_dot(offset, side->along), vec2_dot(along, side->along), side->length_m);
    narrow(stretch, vec2_dot(offset, side->out), vec2_dot(along, side->out),
           mesh_apron_m(side->level) + WIDEST_CRACK_M);
    if (vec2_dot(along, side->along) > -0.3f || stretch[1] - stretch[0] < 2 * NAV_TOUCH_M)
        return;
    Vec3 corners[4];
    for (int i = 0; i < 2; i++) {
        Vec2 at = vec2_add(start, vec2_scale(along, stretch[i]));
        float gone_m = vec2_dot(vec2_sub(at, vec3_flat(side->start)), side->along);
        corners[i] = nav_lift(at, floor_height(floor, side->other, at));
        corners[3 - i] = vec3_shift(side->start, vec2_scale(side->along, gone_m));
        if (fabsf(corners[i].z - side->start.z) > mesh_step_m(side->level))
            return;
    }
    if (is_passable(side, vec3_scale(vec3_add(corners[2], corners[3]), 0.5f),
                    vec3_scale(vec3_add(corners[0], corners[1]), 0.5f)))
        add_polygon(floor, corners, side->island, 0);
}

static bool is_within_a_step(const MeshLevel *level, Box ground, float z) {
    return ground.low.z <= z + mesh_step_m(level) && ground.high.z >= z - mesh_step_m(level);
}

// To each polygon in `cuts` that is near enough to be joined, whether or not it is.
static void add_walkways(MeshSpace *space, uint32_t top) {
    const MeshLevel *level = &space->view;
    const NavGround *own = &level->floor.grounds.items[top];
    Box near = box_widened(own->box, mesh_apron_m(level) + WIDEST_CRACK_M);
    for (size_t i = 0; i < space->cuts.count; i++) {
        const NavGround *other = &level->floor.grounds.items[space->cuts.items[i].key];
        if (!boxes_touch(near, other->box))
            continue;
        LIST_PUSH(space->walkways, mesh_walkway(own->island, other->island));
        LIST_PUSH(space->walkways, mesh_walkway(other->island, own->island));
    }
}

// Towards the baked floor, and the tops that were laid before this one.
static void add_aprons(MeshSpace *space, uint32_t top) {
    MeshLevel *level = &space->view;
    Floor *floor = &level->floor;
    NavPoly poly = floor->nav.polys.items[top];
    FloorWalk walk = floor_near(floor, box_widened(poly.box, mesh_apron_m(level) + WIDEST_CRACK_M));
    space->cuts.count = 0;
    for (uint32_t base; (base = floor_next(floor, &walk)) != NAV_NONE;)
        if ((base < floor->indexed || (base < top && mesh_deck_of(space, base))) &&
            is_within_a_step(level, floor->grounds.items[base].box, poly.box.high.z))
            LIST_PUSH(space->cuts, (Sorted){base});
    sort_by_key(space->cuts.items, space->cuts.count);
    uint32_t island = floor->grounds.items[top].island;
    add_walkways(space, top);
    for (uint32_t edge = 0; edge < poly.count; edge++) {
        Vec2 way = vec3_toward(poly.corners[edge], poly.corners[(edge + 1) % poly.count]);
        Vec2 along = vec2_unit(way);
        Side side = {
            level,   poly.corners[edge], along, {along.y, -along.x}, vec2_length(way), island,
            NAV_NONE};
        for (size_t i = 0; i < space->cuts.count; i++) {
            if (side.other == space->cuts.items[i].key)
                continue;
            side.other = (uint32_t)space->cuts.items[i].key;
            nav_each_wall(&floor->nav, side.other, add_apron, &side);
        }
    }
}

#define COPY_LIST(list) \
    ((list).items = memcpy(memory_new((list).count + 1, sizeof *(list).items), (list).items, \
                           (list).count * sizeof *(list).items), \
     (list).capacity = (list).count + 1)

// The view shares the level's lists until it has something to add to them.
static void reset_view(MeshSpace *space) {
    const Floor *baked = &((const MeshLevel *)space->space.level)->floor;
    Floor *floor = &space->view.floor;
    if (!space->owns_floor && baked->grounds.count) {
        COPY_LIST(floor->nav.polys);
        COPY_LIST(floor->grounds);
        COPY_LIST(floor->surface);
    }
    space->owns_floor = true;
    floor_forget_added(floor);
    floor->nav.polys.count = floor->grounds.count = baked->grounds.count;
    floor->surface.count = baked->surface.count;
    bvh_free(&space->view.decks);
    space->walkways.count = 0;
}

void mesh_lay_decks(MeshSpace *space) {
    const Obstacles *obstacles = &space->space.obstacles;
    Floor *floor = &space->view.floor;
    LIST(Triangle) tops = {0};
    uint32_t island = space->view.facts.islands;
    reset_view(space);
    for (const Obstacle *deck = obstacles->all.items;
         deck < obstacles->all.items + obstacles->all.count; deck++) {
        Vec3 at[4];
        if (!deck->has_top)
            continue;
        top_corners(deck, deck->given.box, at);
        LIST_PUSH(tops, (Triangle){at[0], at[1], at[2]});
        LIST_PUSH(tops, (Triangle){at[0], at[2], at[3]});
        top_corners(deck, mesh_deck_top(&space->view, deck), at);
        add_polygon(floor, at, ++island, deck->given.id);
    }
    bvh_build(&space->view.decks, tops.items, tops.count);
    LIST_FREE(tops);
    floor_index_added(floor);
    for (uint32_t top = floor->indexed; top < floor->indexed + floor->added; top++)
        add_aprons(space, top);
    floor_index_added(floor);
}

void mesh_free_decks(MeshSpace *space) {
    bvh_free(&space->view.decks);
    if (!space->owns_floor)
        return;
    floor_forget_added(&space->view.floor);
    LIST_FREE(space->view.floor.nav.polys);
    LIST_FREE(space->view.floor.grounds);
    LIST_FREE(space->view.floor.surface);
}
