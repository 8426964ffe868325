// Finds the jumps, drops and vaults of a floor, by looking outwards from its edges.
#pragma once

#include "space/mesh/level.h"

typedef struct {
    const MeshLevel *level;
    Space *space; // if given, with a search, a hop that saves no walking in it is left out
    SpaceSearch *search;
    LIST(Hop) found; // each way, without `ends`; it stops at one more than MESH_MAX_HOPS
    uint32_t poly;
} Scout;

// Adds those from one polygon that a body with the level's reach could take.
void scout_polygon(Scout *scout, uint32_t poly);
// The furthest apart that a hop's ends can be, seen from above.
float scout_range_m(const MeshLevel *level);
