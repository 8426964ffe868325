// Jumps and drops to and from the tops of boxes, which come and go as a world runs.
#pragma once

#include "space/mesh/level.h"

// The back end's `footprint`. It makes floor of the top of a crate that is too wide to strike
// across, or that is a step up to higher floor. Other crates stay cheap to move.
bool mesh_find_top(const Level *base, Obstacle *obstacle);
// After mesh_lay_decks: finds afresh the hops of the tops that are near any box that has changed.
void mesh_scout_decks(MeshSpace *space);
