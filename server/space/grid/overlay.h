// Lays a world's obstacles, walkable boxes, patches and links over a grid level.
#pragma once

#include "space/grid/cells.h"

// The cells of a box whose sides lie on cell boundaries.
CellRect grid_rect(const GridLevel *grid, Box box);
// Stamps the obstacles that stop feet, but for the gates that `route` may pass; or for a sound's
// route, those that muffle. `route` may be NULL.
void grid_view_update(GridView *view, const Space *space, int span, const SpaceRoute *route);
void grid_view_free(GridView *view);

// The grid's side of backend.h.
bool grid_footprint(const Level *level, Obstacle *obstacle);
Space *grid_space_new(const Level *level);
void grid_space_free(Space *space);
void grid_obstacles_changed(Space *space);
void grid_patches_changed(Space *space);
