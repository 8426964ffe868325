// Divides the floor into areas the size of a room. Polygons merge across their widest portals
// first, so that what is left between areas is the narrow places: doorways.
#include "space/mesh/areas.h"

#include "base/sort.h"
#include "space/mesh/locate.h"

#define ROOM_M2 120.0f
#define ROOM_SIDE_M 18.0f
#define DOORWAY_M 1.6f // of baked floor, which is narrower than the real opening
#define NOOK_M2 6.0f

typedef struct {
    uint32_t parent, area;
    float floor_m2;
    Box box;
} Group;

typedef struct {
    uint32_t from, to;
    float width_m;
} Joint;

typedef LIST(Joint) Joints;

static bool by_ends(const void *a, const void *b, const void *context) {
    (void)context;
    const Joint *first = a, *second = b;
    return first->from != second->from ? first->from < second->from : first->to < second->to;
}

static bool widest_first(const void *a, const void *b, const void *context) {
    float first = ((const Joint *)a)->width_m, second = ((const Joint *)b)->width_m;
    return first != second ? first > second : by_ends(a, b, context);
}

static uint32_t root_of(Group *groups, uint32_t index) {
    while (groups[index].parent != index)
        index = groups[index].parent = groups[groups[index].parent].parent;
    return index;
}

static void merge(Group *groups, const Joints *joints, bool nooks) {
    for (size_t i = 0; i < joints->count; i++) {
        Joint joint = joints->items[i];
        Group *a = &groups[root_of(groups, joint.from)], *b = &groups[root_of(groups, joint.to)];
        Box box = box_union(a->box, b->box);
        Vec3 size = vec3_sub(box.high, box.low);
        bool fits = joint.width_m >= DOORWAY_M && a->floor_m2 + b->floor_m2 <= ROOM_M2 &&
                    maths_max(size.x, size.y) <= ROOM_SIDE_M && size.z < 2.5f;
        if (a == b || !(nooks ? maths_min(a->floor_m2, b->floor_m2) < NOOK_M2 : fits))
            continue;
        b->parent = a->parent;
        a->floor_m2 += b->floor_m2;
        a->box = box;
    }
}

// One who stands on a table is still in the room.
static void merge_perches(const MeshLevel *level, Group *groups) {
    Joints joints = {0};
    for (size_t i = 0; i < level->level.hops.count; i++) {
        const Hop *hop = &level->level.hops.items[i];
        if (level->floor.grounds.items[hop->ends[0]].perch)
            LIST_PUSH(joints,
                      (Joint){hop->ends[0], hop->ends[1], -vec3_distance(hop->from, hop->to)});
    }
    SORT(joints.items, joints.count, widest_first, NULL);
    merge(groups, &joints, true);
    LIST_FREE(joints);
}

// Of each area, the middle of the polygon that best combines being central and being roomy.
static void find_centres(MeshLevel *level) {
    const Floor *floor = &level->floor;
    float *best = memory_new(level->level.area_count, sizeof *best);
    for (size_t i = 0; i < floor->grounds.count; i++) {
        const NavGround *ground = &floor->grounds.items[i];
        const NavPoly *poly = &floor->nav.polys.items[i];
        LevelArea *area = &level->level.areas[ground->area];
        Vec2 wanted = vec3_flat(vec3_scale(vec3_add(area->bounds.low, area->bounds.high), 0.5f));
        Vec2 at = vec2_scale(vec2_add(nav_middle(poly), nav_nearest(poly, wanted)), 0.5f);
        float score = sqrtf(ground->floor_m2) / (1 + nav_apart(at, wanted));
        if (score > best[ground->area]) {
            best[ground->area] = score;
            area->centre = mesh_settle(level, poly, at);
        }
    }
    free(best);
}

static void find_neighbours(MeshLevel *level, Joints *joints) {
    for (size_t i = 0; i < joints->count; i++) {
        Joint *joint = &joints->items[i];
        *joint = (Joint){level->floor.grounds.items[joint->from].area,
                         level->floor.grounds.items[joint->to].area};
    }
    SORT(joints->items, joints->count, by_ends, NULL);
    uint32_t *next = level->neighbours = memory_new(joints->count + 1, sizeof *next);
    for (size_t i = 0; i < joints->count; i++) {
        const Joint *joint = &joints->items[i];
        LevelArea *area = &level->level.areas[joint->from];
        if (joint->from == joint->to || (i && !by_ends(joint - 1, joint, NULL)))
            continue;
        area->neighbours = area->neighbour_count++ ? area->neighbours : next;
        *next++ = joint->to;
    }
}

void mesh_find_areas(MeshLevel *level) {
    const Nav *nav = &level->floor.nav;
    NavGround *grounds = level->floor.grounds.items;
    uint32_t count = (uint32_t)nav->polys.count;
    Group *groups = memory_new(count, sizeof *groups);
    Joints joints = {0};
    LIST_RESERVE(joints, nav->portals.count + 1);
    for (uint32_t i = 0; i < count; i++) {
        groups[i] = (Group){i, 0, grounds[i].floor_m2, grounds[i].box};
        for (uint32_t j = 0; j < nav->polys.items[i].portal_count; j++) {
            const NavPortal *portal = &nav->portals.items[nav->polys.items[i].first_portal + j];
            LIST_PUSH(joints, (Joint){i, portal->to, nav_apart(portal->a, portal->b)});
        }
    }
    SORT(joints.items, joints.count, widest_first, NULL);
    merge(groups, &joints, false);
    merge(groups, &joints, true);
    merge_perches(level, groups);

    for (uint32_t i = 0; i < count; i++)
        if (groups[i].parent == i)
            groups[i].area = level->level.area_count++;
    level->level.areas = memory_new(level->level.area_count, sizeof(LevelArea));
    // The real floor reaches a little past the baked one, and lies a little under it.
    Vec3 pad = {level->walker.radius_m, level->walker.radius_m, level->facts.cell_m};
    for (uint32_t i = 0; i < count; i++) {
        const Group *root = &groups[root_of(groups, i)];
        grounds[i].area = root->area;
        level->level.areas[root->area] =
            (LevelArea){.bounds = {vec3_sub(root->box.low, pad), vec3_add(root->box.high, pad)},
                        .floor_m2 = root->floor_m2};
    }
    find_centres(level);
    find_neighbours(level, &joints);
    LIST_FREE(joints);
    free(groups);
}
