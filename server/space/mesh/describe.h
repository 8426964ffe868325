// A mesh as a client draws it.
#pragma once

#include "space/mesh/level.h"

// Keeps the steep faces, since the level does not keep the plan's triangles.
void mesh_find_walls(MeshLevel *level, const MeshPlan *plan);
Doc *mesh_describe(const Level *base, Arena *arena);
