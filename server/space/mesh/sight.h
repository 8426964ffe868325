// Rays against the triangles themselves, and light.
#pragma once

#include "space/mesh/level.h"

// Solid means to feet, so glass counts.
bool mesh_first_solid(const MeshLevel *level, Vec3 from, Vec3 to, BvhHit *hit);
bool mesh_sight(const Level *level, Vec3 from, Vec3 to, SpaceHit *hit);
int mesh_barriers(const Level *base, Vec3 from, Vec3 to, int most);
float mesh_light(const Level *base, Vec3 at);
