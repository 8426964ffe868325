// A mesh's islands: how large each is, which is played in, and what cuts the others off.
#pragma once

#include "space/mesh/level.h"

// Fills in the level's facts, and chooses its main island by what is enclosed.
void mesh_measure_islands(MeshLevel *level);
// The mesh's side of level_cut_off.
size_t mesh_cut_off(const Level *base, LevelIsland *islands, size_t most);
