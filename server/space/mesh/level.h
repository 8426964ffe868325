// The mesh back end's level and space, shared by its files.
#pragma once

#include "base/sort.h"
#include "space/backend.h"
#include "space/mesh/bvh.h"
#include "space/mesh/shim.h"

#include <stdatomic.h>

// A steep face from above, for drawing.
typedef struct {
    Vec2 a, b;
    float low_z, high_z;
    bool glass;
} MeshWall;

typedef struct {
    Level level;
    MeshWalker walker;
    MeshFacts facts;
    float margin_m; // the most that the baked floor stops short of a wall
    Bvh opaque, glass;
    Floor floor;
    uint32_t *neighbours; // of all the areas
    LIST(MeshWall) walls;
    LIST(Box) dark;
    float light, dark_light;
} MeshLevel;

typedef struct {
    Space space;
    Nav nav;                // the level's, then the pieces that obstacles leave
    LIST(uint32_t) touched; // the baked polygons that differ from the level's
    Detour *detour;
    uint32_t max_polys;
    // How many searches are under way, or -1 for one that shuns a gate: it bars the gate in
    // `detour`, so must be alone.
    atomic_int *searching;

    // Scratch for carving.
    LIST(Sorted) cuts;
    LIST(NavPoly) pieces[2];
    bool *stale; // by block
} MeshSpace;

// A place on the floor. Its height is the baked one.
typedef struct {
    uint32_t poly;
    Vec3 at;
    float away_m; // from what was asked for, seen from above
} FloorPlace;

static inline const MeshLevel *mesh_of(const Space *space) {
    return (const MeshLevel *)space->level;
}

// Whether feet, or with a route its plan, may enter a polygon.
static inline bool mesh_may_enter(const NavPoly *poly, const SpaceRoute *route) {
    SpaceObstacle gate = {.id = poly->gate_id, .gate = poly->gate};
    return !poly->gate || (route && obstacle_lets_pass(&gate, route));
}
