// A level made of triangles: the mesh back end of space.h. Eyes and ears meet the triangles
// themselves. Feet keep to a floor of convex polygons, baked for each class of size.
#pragma once

#include "space/boxes.h"
#include "space/space.h"

enum { MESH_MAX_TRIANGLES = 4000000, MESH_MAX_POLYGONS = 1000000, MESH_MAX_HOPS = 1000000 };
enum { MESH_MAX_SIZES = 5 };      // beside the usual one
#define MESH_MAX_REACH_M 10000.0f // from the origin; further out, floats are coarser than 1 mm

// The side that faces (b - a) x (c - a) is the outside, and the only one that can be walked on.
typedef struct {
    Vec3 a, b, c;
} Triangle;

typedef struct {
    float radius_m, height_m, climb_m, slope_deg;
} MeshWalker;

// Bodies up to this size use the usual floor, even if that is baked for a smaller one.
#define MESH_USUAL_RADIUS_M 0.4f
#define MESH_USUAL_HEIGHT_M 1.8f

// A door or a window. The floor is baked through it, however high its sill and, for all but large
// bodies, however narrow it is.
typedef struct {
    Box box;
    Vec2 axis; // where the box's own x points
    float floor_z;
} MeshOpening;

typedef struct {
    const Triangle *triangles; // the opaque ones, and then `glass_count` more
    size_t opaque_count, glass_count;
    MeshWalker walker;                // the usual body
    MeshWalker sizes[MESH_MAX_SIZES]; // the others that get a floor of their own
    size_t size_count;
    Agility reach; // the most that any body can jump, drop and vault
    float cell_m;  // the bake's resolution; 0 to choose one
    const TurnedBox *openings;
    const Box *dark;
    size_t opening_count, dark_count;
    float light, dark_light;
} MeshPlan;

typedef struct {
    void (*report)(void *context, const char *task, float fraction); // may be NULL
    void *context;
} MeshProgress;

// Of everything that a bake depends on.
uint64_t mesh_plan_hash(const MeshPlan *plan);

// `baked` is what an earlier call left in `fresh`, or empty. It is checked, not trusted: if it is
// not a sound bake of this plan, a new one is made and appended to `fresh`. NULL if the plan is
// past a limit or has no floor. Keeps nothing of its arguments.
Level *mesh_level_new(const MeshPlan *plan, Span baked, Bytes *fresh, MeshProgress progress,
                      Error *error);

// The same from a bake alone, with no Recast. NULL if it is not a sound bake of this plan.
Level *mesh_level_load(const MeshPlan *plan, Span baked, Error *error);

typedef struct {
    uint32_t polygons, islands;
    float cell_m, floor_m2;
    float largest_m2; // the largest island's floor,
    Vec3 largest_at;  // and a point on it
} MeshFacts;

MeshFacts mesh_facts(const Level *level);
// The first surface under a point, within `most_m`.
bool mesh_drop(const Level *level, Vec3 from, float most_m, float *z);

static inline Vec3 triangle_normal(Triangle triangle) {
    Vec3 u = vec3_sub(triangle.b, triangle.a), v = vec3_sub(triangle.c, triangle.a);
    return (Vec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static inline Box triangle_box(Triangle triangle) {
    return box_with(box_with((Box){triangle.a, triangle.a}, triangle.b), triangle.c);
}
