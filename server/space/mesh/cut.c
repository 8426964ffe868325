#include "space/mesh/cut.h"

#include "space/mesh/decks.h"
#include "space/mesh/locate.h"
#include "space/mesh/sight.h"

enum { MAX_SIDES = 8 };

// A polygon being clipped: each side of a shape can add a corner.
typedef struct {
    Vec3 corners[2 * (NAV_MAX_CORNERS + MAX_SIDES)];
    uint32_t count;
} Clipped;

// A convex shape, seen from above: the points p with dot(p - centre, outward[i]) <= reach_m[i].
typedef struct {
    Vec2 centre, outward[MAX_SIDES];
    float reach_m[MAX_SIDES];
    int sides;
} Shape;

static Shape shape_of(Box box, Vec2 axis) {
    Vec2 half = vec2_scale(vec3_toward(box.low, box.high), 0.5f);
    return (Shape){vec2_add(vec3_flat(box.low), half),
                   {{-axis.x, -axis.y}, axis, {axis.y, -axis.x}, {-axis.y, axis.x}},
                   {half.x, half.x, half.y, half.y},
                   4};
}

static Shape octagon_in(Box box) {
    Shape shape = shape_of(box, (Vec2){1, 0});
    for (; shape.sides < MAX_SIDES; shape.sides++) {
        shape.outward[shape.sides] = vec2_heading(45 + 90 * (float)shape.sides);
        shape.reach_m[shape.sides] = shape.reach_m[0];
    }
    return shape;
}

// How far a point is outside one side; 0 if it is as good as on it.
static float beyond(const Shape *shape, int side, Vec3 at) {
    float gap = vec2_dot(vec2_sub(vec3_flat(at), shape->centre), shape->outward[side]) -
                shape->reach_m[side];
    return fabsf(gap) < NAV_TOUCH_M / 2 ? 0 : gap;
}

// The part on the outer (1) or inner (-1) side of a line; with no corners if none of it is.
static Clipped clip(const Clipped *whole, const Shape *shape, int side, float sign) {
    Clipped part = {0};
    bool any = false;
    for (uint32_t i = 0; i < whole->count && part.count + 2 <= COUNT_OF(part.corners); i++) {
        Vec3 a = whole->corners[i], b = whole->corners[(i + 1) % whole->count];
        float from = sign * beyond(shape, side, a), to = sign * beyond(shape, side, b);
        any |= from > 0;
        if (from >= 0)
            part.corners[part.count++] = a;
        if (from * to < 0)
            part.corners[part.count++] =
                vec3_add(a, vec3_scale(vec3_sub(b, a), from / (from - to)));
    }
    part.count = any ? part.count : 0;
    return part;
}

// As a fan of polygons, if it has too many corners for one.
static void keep(MeshSpace *space, const Clipped *part, NavPoly piece) {
    for (uint32_t next = 1; next + 1 < part->count; next--) {
        piece.corners[0] = part->corners[0];
        for (piece.count = 1; piece.count < NAV_MAX_CORNERS && next < part->count;)
            piece.corners[piece.count++] = part->corners[next++];
        piece.box = nav_box(&piece);
        if (nav_area(&piece) > 0)
            LIST_PUSH(space->pieces[1], piece);
    }
}

typedef struct {
    Clipped inner, outer[MAX_SIDES];
    int sides;
    Vec3 middle; // of `inner`, on the floor: only there is it known how high a slope is
} Split;

// False if no part of the piece is inside the shape.
static bool split(const MeshSpace *space, const NavPoly *piece, Shape shape, Split *parts) {
    parts->sides = shape.sides;
    parts->inner.count = piece->count;
    memcpy(parts->inner.corners, piece->corners, sizeof piece->corners);
    for (int side = 0; side < shape.sides && parts->inner.count >= 3; side++) {
        parts->outer[side] = clip(&parts->inner, &shape, side, 1);
        parts->inner = clip(&parts->inner, &shape, side, -1);
    }
    if (parts->inner.count < 3)
        return false;
    Vec2 middle = {0, 0};
    for (uint32_t i = 0; i < parts->inner.count; i++)
        middle = vec2_add(middle, vec3_flat(parts->inner.corners[i]));
    middle = vec2_scale(middle, 1 / (float)parts->inner.count);
    parts->middle = nav_lift(middle, floor_height(&space->view.floor, piece->base, middle));
    return true;
}

static void keep_outside(MeshSpace *space, const Split *parts, NavPoly piece) {
    for (int side = 0; side < parts->sides; side++)
        keep(space, &parts->outer[side], piece);
}

// Each of the next three keeps what is left of a piece, or returns false to keep it whole.
typedef bool Cutter(MeshSpace *space, NavPoly piece, const Obstacle *obstacle);

static bool cut_obstacle(MeshSpace *space, NavPoly piece, const Obstacle *obstacle) {
    const MeshLevel *level = &space->view;
    const SpaceObstacle *given = &obstacle->given;
    Split parts;
    if ((piece.gate && given->gate) ||
        !split(space, &piece,
               shape_of(box_widened(given->box, level->walker.radius_m), obstacle->axis), &parts))
        return false;
    if (given->walkable && fabsf(given->box.high.z - parts.middle.z) <= mesh_step_m(level)) {
        // Its top takes the place of this floor, unless this is a top that was laid after it.
        if (mesh_deck_of(space, piece.base) >= given->id ||
            !split(space, &piece, shape_of(mesh_deck_top(level, obstacle), obstacle->axis), &parts))
            return false;
    } else if (!mesh_in_the_way(level, given->box, parts.middle.z)) {
        return false;
    }
    keep_outside(space, &parts, piece);
    piece.gate = given->walkable ? SPACE_GATE_NONE : given->gate;
    piece.gate_id = given->id;
    if (piece.gate)
        keep(space, &parts.inner, piece);
    return true;
}

static bool cut_patch(MeshSpace *space, NavPoly piece, const Obstacle *patch) {
    const SpaceObstacle *given = &patch->given;
    bool lamp = given->patch == SPACE_PATCH_LAMP;
    Split parts;
    if ((piece.marks & given->marks) == given->marks ||
        !split(space, &piece, lamp ? octagon_in(given->box) : shape_of(given->box, patch->axis),
               &parts))
        return false;
    Vec3 at = parts.middle;
    if (at.z < given->box.low.z - 0.25f || at.z > given->box.high.z + 0.25f ||
        (given->patch == SPACE_PATCH_AMBIENT && mesh_light(&space->view.level, at) < 0.5f) ||
        (lamp && !mesh_sight(&space->view.level, obstacle_centre(patch), vec3_raise(at, 1), NULL)))
        return false;
    keep_outside(space, &parts, piece);
    piece.marks |= given->marks;
    keep(space, &parts.inner, piece);
    return true;
}

static bool cut_along(MeshSpace *space, NavPoly piece, const Obstacle *edges) {
    Split parts;
    if (!split(space, &piece, shape_of(edges->given.box, edges->axis), &parts))
        return false;
    keep_outside(space, &parts, piece);
    keep(space, &parts.inner, piece);
    return true;
}

static bool cut_all(MeshSpace *space, Cutter *cutter, const Obstacle *obstacle) {
    Box reach = box_widened(obstacle->extent, 1.5f * space->view.walker.radius_m);
    NavPoly *pieces = space->pieces[0].items;
    size_t count = space->pieces[0].count, kept = 0;
    space->pieces[1].count = 0;
    for (size_t i = 0; i < count; i++)
        if (!boxes_touch(reach, pieces[i].box) || !cutter(space, pieces[i], obstacle))
            pieces[kept++] = pieces[i];
    space->pieces[0].count = kept;
    for (size_t i = 0; i < space->pieces[1].count; i++)
        LIST_PUSH(space->pieces[0], space->pieces[1].items[i]);
    return kept < count;
}

// In the order of their ids, since the order of the buckets depends on what else there is.
static bool cut_by(MeshSpace *space, const Obstacles *obstacles, Cutter *cutter, Box ground) {
    const MeshLevel *level = &space->view;
    Box reach = box_widened(ground, 1.5f * level->walker.radius_m); // a turned corner sticks out
    ObstacleWalk walk = obstacles_near(obstacles, reach.low, reach.high, 0);
    space->cuts.count = 0;
    for (const Obstacle *obstacle; (obstacle = obstacles_next(&walk));)
        if (obstacle->hash && boxes_touch(obstacle->extent, reach))
            LIST_PUSH(space->cuts,
                      (Sorted){obstacle->given.id, (uint64_t)(obstacle - obstacles->all.items)});
    sort_by_key(space->cuts.items, space->cuts.count);
    bool any = false;
    for (size_t i = 0; i < space->cuts.count; i++) {
        const Obstacle *obstacle = &obstacles->all.items[space->cuts.items[i].item];
        for (size_t j = 0; obstacle->given.patch == SPACE_PATCH_AMBIENT && j < level->dark.count;
             j++)
            if (boxes_touch(level->dark.items[j], ground))
                any |= cut_all(space, cut_along,
                               &(Obstacle){{.box = level->dark.items[j]},
                                           .extent = level->dark.items[j],
                                           .axis = {1, 0}});
        any |= cut_all(space, cutter, obstacle);
    }
    return any;
}

bool mesh_cut(MeshSpace *space, uint32_t base) {
    Box ground = space->view.floor.grounds.items[base].box;
    space->pieces[0].count = 0;
    LIST_PUSH(space->pieces[0], space->view.floor.nav.polys.items[base]);
    bool any = cut_by(space, &space->space.obstacles, cut_obstacle, ground);
    return cut_by(space, &space->space.patches, cut_patch, ground) || any;
}
