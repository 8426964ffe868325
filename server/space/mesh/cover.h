// Finds the places on a mesh that give shelter.
#pragma once

#include "space/mesh/level.h"

// Fills in the level's cover, which it then owns.
void mesh_find_cover(MeshLevel *level);
