// The mesh back end's level and space, shared by its files.
#pragma once

#include "space/backend.h"
#include "space/mesh/bvh.h"
#include "space/mesh/shim.h"

#include <uv.h>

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
    uv_rwlock_t *lock; // a search that shuns a gate bars it in `detour`, so must be alone

    // Scratch for carving.
    LIST(uint64_t) cuts;
    LIST(NavPoly) pieces[2];
    bool *stale; // by block
} MeshSpace;

// A place on the floor. Its height is the baked one.
typedef struct {
    uint32_t poly;
    Vec3 at;
    float away_m; // from what was asked for, seen from above
} MeshSpot;

static inline const MeshLevel *mesh_of(const Space *space) {
    return (const MeshLevel *)space->level;
}

// Whether feet, or with a route its plan, may enter a polygon.
static inline bool mesh_may_enter(const NavPoly *poly, const SpaceRoute *route) {
    SpaceObstacle gate = {.id = poly->gate_id, .gate = poly->gate};
    return !poly->gate || (route && obstacle_lets_pass(&gate, route));
}

// bake.c. The first chooses the resolution, and refuses what is too large or plainly has no floor.
bool mesh_plan_bake(const MeshPlan *plan, RecastPlan *recast, Error *error);
bool mesh_bake(const MeshLevel *level, const MeshPlan *plan, RecastPlan recast,
               MeshProgress progress, Bytes *out, Error *error);
bool mesh_join(const RecastPlan *recast, Floor *floor);

// sight.c. Solid means to feet, so glass counts.
bool mesh_first_solid(const MeshLevel *level, Vec3 from, Vec3 to, BvhHit *hit);
bool mesh_sight(const Level *level, Vec3 from, Vec3 to, SpaceHit *hit);
int mesh_barriers(const Level *base, Vec3 from, Vec3 to, int most);
float mesh_light(const Level *base, Vec3 at);

// locate.c
typedef struct {
    Vec3 at;
    float range_m;
    uint32_t island;         // 0 for any
    const SpaceRoute *route; // may be NULL
} MeshWanted;

bool mesh_find(const MeshLevel *level, const Nav *nav, MeshWanted wanted, MeshSpot *spot);
// How far a place on the floor is from a point, squared, with another storey counting as far.
float mesh_remoteness(const MeshLevel *level, Vec3 floor, Vec3 at);
// The real floor, which reaches the walls; `poly` is the baked polygon nearest to it.
bool mesh_real_floor(const MeshLevel *level, Vec3 at, bool lowest, MeshSpot *best);
// A point of a polygon, at the height of the triangles under it.
Vec3 mesh_settle(const MeshLevel *level, const NavPoly *poly, Vec2 at);
// Whether a box is at the height of a body that stands at `floor_z`.
bool mesh_in_the_way(const MeshLevel *level, Box box, float floor_z);
uint32_t mesh_island(const Level *base, Vec3 at);
int32_t mesh_area_at(const Level *base, Vec3 at);
bool mesh_floor(const Space *space, Vec3 at, bool lowest, Vec3 *floor);
bool mesh_nearest(const Space *space, Vec3 at, float radius_m, float range_m, Vec3 *found);

// walk.c. The polygon that a straight walk ends in, or NAV_NONE if something stops it.
uint32_t nav_cross(const Nav *nav, uint32_t start, Vec2 from, Vec2 to, const SpaceRoute *route);
// Moves `*start` and `*at` as near to `to` as a short walk gets.
void nav_slide(const Nav *nav, uint32_t *start, Vec2 *at, Vec2 to);
bool mesh_straight(const Space *space, Vec3 from, Vec3 to, float radius_m);
Vec3 mesh_slide(const Space *space, Vec3 from, Vec2 step, float radius_m);

// carve.c
Space *mesh_space_new(const Level *base);
void mesh_space_free(Space *base);
void mesh_carve(Space *base);

// path.c
SpaceSearch *mesh_search_new(const Space *space);
void mesh_search_free(SpaceSearch *base);
void mesh_path(const Space *base, SpaceSearch *scratch, const SpaceRoute *route, SpacePath *path);

// areas.c, cover.c and describe.c
void mesh_find_areas(MeshLevel *level);
void mesh_find_cover(MeshLevel *level);
void mesh_find_walls(MeshLevel *level, const MeshPlan *plan);
Doc *mesh_describe(const Level *base, Arena *arena);
