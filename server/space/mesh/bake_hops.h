// Finds the jumps, drops and vaults of a baked floor, by looking outwards from its edges.
#pragma once

#include "space/mesh/level.h"

// Appends each that a body with this reach could take, and the zero that ends them. The level must
// have its floor, and no hops yet. False if there are more than MESH_MAX_HOPS.
bool mesh_bake_hops(const MeshLevel *level, const Agility *reach, Bytes *out);
