// Bakes a floor from a level's triangles.
#pragma once

#include "space/mesh/level.h"

// The first chooses the resolution, and refuses what is too large or plainly has no floor.
bool mesh_plan_bake(const MeshPlan *plan, RecastPlan *recast, Error *error);
bool mesh_bake(const MeshLevel *level, const MeshPlan *plan, RecastPlan recast,
               MeshProgress progress, Bytes *out, Error *error);
bool mesh_join(const RecastPlan *recast, Floor *floor);
