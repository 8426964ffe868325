// A corridor of polygons into a path's corners: a string is pulled tight through the portals, and
// its corners are eased off the walls.
#pragma once

#include "space/mesh/level.h"

typedef struct {
    uint32_t poly;
    Vec2 at;
} Corner;

// Scratch. Zero to start.
typedef struct {
    LIST(uint32_t) polys; // from the start to the end
    LIST(Corner) corners; // with the start
} Corridor;

// Whether a body can walk straight from one to the other; with a route, through its gates too.
bool mesh_in_view(const MeshSpace *space, Corner from, Corner to, const SpaceRoute *route);
// Adds the corners after `start`. With no polygons in the corridor, that is `end` alone.
void mesh_add_corners(const MeshSpace *space, Corridor *corridor, const SpaceRoute *route,
                      Corner start, Corner end, SpacePath *path);
