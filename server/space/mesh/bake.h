// Bakes a floor from a level's triangles.
#pragma once

#include "space/mesh/level.h"

// Appends what floor_read reads, for one size of body. Only the usual size must have some floor.
bool mesh_bake_floor(const MeshLevel *level, const MeshPlan *plan, BakePlan bake, bool usual,
                     MeshProgress progress, Bytes *out, Error *error);
