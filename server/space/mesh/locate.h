// From a point to its place on the floor. The baked floor stops a body's radius short of each wall;
// the real floor reaches it.
#pragma once

#include "space/mesh/level.h"

typedef struct {
    Vec3 at;
    float range_m;
    uint32_t island;         // 0 for any; the tops of boxes count as part of each
    const SpaceRoute *route; // may be NULL
    const uint8_t *islands;  // a survey's flags, for only those that are a round trip away; or NULL
    const float *prices;     // to leave out forbidden floor; or NULL
} FloorQuery;

bool mesh_find(const MeshLevel *level, const Nav *nav, FloorQuery wanted, FloorPlace *place);
// A place on the very edge of forbidden floor becomes the same place on the floor beside it, so
// that a body there does not count as being in it already.
void mesh_leave_forbidden(const MeshLevel *level, const Nav *nav, const float *prices,
                          FloorPlace *place);
// The place in one polygon that is nearest to a point.
FloorPlace mesh_place_in(const MeshLevel *level, const Nav *nav, uint32_t index, Vec3 at);
// How far a place on the floor is from a point, squared, with another storey counting as far.
float mesh_remoteness(const MeshLevel *level, Vec3 floor, Vec3 at);
// The real floor, which reaches the walls; `poly` is the baked polygon nearest to it.
bool mesh_real_floor(const MeshLevel *level, Vec3 at, bool lowest, FloorPlace *best);
// A point of a polygon, at the height of the triangles under it.
Vec3 mesh_settle(const MeshLevel *level, const NavPoly *poly, Vec2 at);
// Whether a box is at the height of a body that stands at `floor_z`.
bool mesh_in_the_way(const MeshLevel *level, Box box, float floor_z);
uint32_t mesh_island(const Level *base, Vec3 at);
int32_t mesh_area_at(const Level *base, Vec3 at);
bool mesh_floor(const Space *space, Vec3 at, bool lowest, Vec3 *floor);
bool mesh_nearest(const Space *space, Vec3 at, float radius_m, float range_m, Vec3 *found);
