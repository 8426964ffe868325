// The settings that a bake works to, for each size of body. Loading a bake needs them too.
#pragma once

#include "space/mesh/floor.h"

enum { BAKE_TILE_CELLS = 64, BAKE_MAX_LEVELS = 8000 };

typedef struct {
    const Triangle *triangles;
    const MeshOpening *openings;
    size_t opening_count;
    MeshWalker walker;
    Box bounds;           // tile (0, 0) starts at the low corner
    float cell_m, rise_m; // a voxel's side and height
    int border;           // cells that a tile looks beyond itself
} BakePlan;

// Chooses the resolution for the usual body, and refuses a level that is too large or plainly has
// no floor.
bool mesh_plan_bake(const MeshPlan *plan, BakePlan *bake, Error *error);
// The same plan for another size of body.
BakePlan mesh_plan_size(BakePlan usual, MeshWalker walker);
bool mesh_refuse_floorless(const MeshPlan *plan, Box bounds, const char *hint, Error *error);
// floor_join, as suits a bake.
bool mesh_join(const BakePlan *bake, Floor *floor);
