// The stages of putting a mesh level together, which loading a bake and making one share.
#pragma once

#include "space/mesh/level.h"

// With its triangles and its other sizes, but no floor yet. NULL if the plan is refused.
MeshLevel *mesh_open(const MeshPlan *plan, Error *error);
// The level itself, and then its other sizes.
static inline MeshLevel *mesh_nth_size(MeshLevel *level, uint32_t index) {
    return index ? (MeshLevel *)level->level.sizes[index - 1] : level;
}
// Reads one size's floor from its part of a bake, in place of any that it has.
bool mesh_read_floor(MeshLevel *size, Reader *reader);
// Reads a whole bake, and works out all that follows from it. False if it is not a sound bake of
// this plan; it may then be called again.
bool mesh_read_bake(MeshLevel *level, const MeshPlan *plan, Span baked);
