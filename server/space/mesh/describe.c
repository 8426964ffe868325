// The level as a client draws it from above: floor polygons and wall segments, with their heights.
#include "space/mesh/describe.h"

#include "space/mesh/locate.h"

enum { MAX_WALLS = 20000, MAX_FLOORS = 50000 }; // past these, the smallest are left out

// The longest side of a steep triangle, seen from above; false if it is smaller than `least_m2`.
static bool wall_of(Triangle triangle, float least_m2, MeshWall *wall) {
    Vec3 normal = triangle_normal(triangle), corners[] = {triangle.a, triangle.b, triangle.c};
    float size = vec3_length(normal);
    if (size < 2 * least_m2 || fabsf(normal.z) > 0.5f * size)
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

static bool list_walls(MeshLevel *level, const MeshPlan *plan, float least_m2) {
    level->walls.count = 0;
    for (size_t i = 0; i < plan->opaque_count + plan->glass_count; i++) {
        MeshWall wall;
        if (!wall_of(plan->triangles[i], least_m2, &wall) ||
            (level->walls.count && is_repeat(&wall, &level->walls.items[level->walls.count - 1])))
            continue;
        if (level->walls.count == MAX_WALLS)
            return false;
        wall.glass = i >= plan->opaque_count;
        LIST_PUSH(level->walls, wall);
    }
    return true;
}

void mesh_find_walls(MeshLevel *level, const MeshPlan *plan) {
    float least_m2 = 0.005f;
    while (!list_walls(level, plan, least_m2))
        least_m2 *= 2;
}

static void add_numbers(Doc *list, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        doc_add_float(list, NULL, (float)maths_round(numbers[i] * 100) / 100);
}

static float least_floor_m2(const Floor *floor) {
    for (float least_m2 = 0;;) {
        size_t count = 0;
        for (size_t i = 0; i < floor->grounds.count; i++)
            count += floor->grounds.items[i].floor_m2 >= least_m2;
        if (count <= MAX_FLOORS)
            return least_m2;
        least_m2 = 1.2f * least_m2 + 0.01f;
    }
}

static void add_floors(const MeshLevel *level, Doc *floors) {
    const Floor *floor = &level->floor;
    float least_m2 = least_floor_m2(floor);
    for (size_t i = 0; i < floor->grounds.count; i++) {
        const NavPoly *poly = &floor->nav.polys.items[i];
        if (floor->grounds.items[i].floor_m2 < least_m2)
            continue;
        Doc *corners = doc_add_list(floors, NULL);
        for (uint32_t j = 0; j < poly->count; j++) {
            Vec3 at = mesh_settle(level, poly, vec3_flat(poly->corners[j]));
            add_numbers(corners, (float[]){at.x, at.y, at.z}, 3);
        }
    }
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
    add_floors(level, doc_add_list(doc, "floors"));
    Doc *walls = doc_add_list(doc, "walls"), *glass = doc_add_list(doc, "glass");
    for (size_t i = 0; i < level->walls.count; i++) {
        MeshWall wall = level->walls.items[i];
        add_numbers(doc_add_list(wall.glass ? glass : walls, NULL),
                    (float[]){wall.a.x, wall.a.y, wall.low_z, wall.b.x, wall.b.y, wall.high_z}, 6);
    }
    Doc *dark = doc_add_list(doc, "dark");
    for (size_t i = 0; i < level->dark.count; i++) {
        Box box = level->dark.items[i];
        add_numbers(doc_add_list(dark, NULL),
                    (float[]){box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z},
                    6);
    }
    return doc;
}
