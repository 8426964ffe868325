// Divides a mesh's floor into areas.
#pragma once

#include "space/mesh/level.h"

// Fills in the level's areas, which it then owns, and each polygon's `area`.
void mesh_find_areas(MeshLevel *level);
