// Cuts one baked polygon into the pieces that obstacles, walkable boxes and patches leave, exactly.
// What lies under a gate is kept, as pieces that only a plan may enter.
#pragma once

#include "space/mesh/level.h"

// Leaves them in `space->pieces[0]`, and returns false if nothing touches the polygon. They depend
// on what lies over it now, and on nothing else.
bool mesh_cut(MeshSpace *space, uint32_t base);
