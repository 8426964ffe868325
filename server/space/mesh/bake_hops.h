// The last stage of a bake: the jumps, drops and vaults, and the small tops that they lead to.
#pragma once

#include "space/mesh/level.h"

// Appends the floor, less the perches that nobody could get to, and then its hops. The level must
// have its floor, and no hops yet. False if there are more than MESH_MAX_HOPS.
bool mesh_bake_hops(MeshLevel *level, Bytes *out);
