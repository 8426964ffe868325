// The level as a client draws it from above: floor polygons and wall segments, with their heights.
#include "space/mesh/describe.h"

#include "base/doc_pack.h"
#include "space/mesh/locate.h"

#define LEAST_WALL_M2 0.0005f // a few centimetres across: a bolt or a bevel

// The longest side of a steep triangle, seen from above; false if it is no wall.
static bool wall_of(Triangle triangle, MeshWall *wall) {
    Vec3 normal = triangle_normal(triangle), corners[] = {triangle.a, triangle.b, triangle.c};
    float size = vec3_length(normal);
    if (size < 2 * LEAST_WALL_M2 || fabsf(normal.z) > 0.5f * size)
        return false;
    Box box = triangle_box(triangle);
    *wall = (MeshWall){.low_z = box.low.z, .high_z = box.high.z};
    for (int i = 0; i < 3; i++) {
        Vec2 a = vec3_flat(corners[i]), b = vec3_flat(corners[(i + 1) % 3]);
        bool ordered = a.x != b.x ? a.x < b.x : a.y < b.y;
        if (nav_apart(a, b) > nav_apart(wall->a, wall->b)) {
            wall->a = ordered ? a : b;
            wall->b = ordered ? b : a;
        }
    }
    return true;
}

// The two triangles of a rectangular face give the same wall twice.
static bool is_repeat(const MeshWall *a, const MeshWall *b) {
    return nav_apart(a->a, b->a) + nav_apart(a->b, b->b) + fabsf(a->low_z - b->low_z) +
               fabsf(a->high_z - b->high_z) <
           0.01f;
}

void mesh_find_walls(MeshLevel *level, const MeshPlan *plan) {
    for (size_t i = 0; i < plan->opaque_count + plan->glass_count; i++) {
        MeshWall wall;
        if (!wall_of(plan->triangles[i], &wall) ||
            (level->walls.count && is_repeat(&wall, &level->walls.items[level->walls.count - 1])))
            continue;
        wall.glass = i >= plan->opaque_count;
        LIST_PUSH(level->walls, wall);
    }
}

// As one list of numbers, to the centimetre.
static void add_points(PackedList *list, Arena *scratch, const Vec3 *points, size_t count) {
    Doc *item = doc_new(scratch, DOC_LIST);
    for (size_t i = 0; i < count; i++) {
        const float numbers[] = {points[i].x, points[i].y, points[i].z};
        for (int axis = 0; axis < 3; axis++)
            doc_add_float(item, NULL, (float)maths_round(numbers[axis] * 100) / 100);
    }
    packed_list_add(list, item);
    arena_reset(scratch);
}

static void add_floors(const MeshLevel *level, Arena *scratch, Doc *doc) {
    PackedList floors = {0};
    for (size_t i = 0; i < level->floor.grounds.count; i++) {
        const NavPoly *poly = &level->floor.nav.polys.items[i];
        Vec3 corners[NAV_MAX_CORNERS];
        for (uint32_t j = 0; j < poly->count; j++)
            corners[j] = mesh_settle(level, poly, vec3_flat(poly->corners[j]));
        add_points(&floors, scratch, corners, poly->count);
    }
    doc_add_packed_list(doc, "floors", &floors);
}

static void add_boxes(const MeshLevel *level, Arena *scratch, Doc *doc) {
    PackedList walls = {0}, glass = {0}, dark = {0};
    for (size_t i = 0; i < level->walls.count; i++) {
        MeshWall wall = level->walls.items[i];
        add_points(wall.glass ? &glass : &walls, scratch,
                   (Vec3[]){nav_lift(wall.a, wall.low_z), nav_lift(wall.b, wall.high_z)}, 2);
    }
    for (size_t i = 0; i < level->dark.count; i++)
        add_points(&dark, scratch, (Vec3[]){level->dark.items[i].low, level->dark.items[i].high},
                   2);
    doc_add_packed_list(doc, "walls", &walls);
    doc_add_packed_list(doc, "glass", &glass);
    doc_add_packed_list(doc, "dark", &dark);
}

Doc *mesh_describe(const Level *base, Arena *arena) {
    const MeshLevel *level = (const MeshLevel *)base;
    Doc *doc = doc_new(arena, DOC_MAP);
    doc_add_text(doc, "type", "mesh");
    Doc *bounds = doc_add_list(doc, "bounds");
    doc_add_point(bounds, NULL, base->bounds.low);
    doc_add_point(bounds, NULL, base->bounds.high);
    doc_add_float(doc, "radius", level->walker.radius_m);
    doc_add_float(doc, "ambient", level->light);
    Arena scratch = {0};
    add_floors(level, &scratch, doc);
    add_boxes(level, &scratch, doc);
    arena_free(&scratch);
    return doc;
}
