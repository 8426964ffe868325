// Lays a world's obstacles over a grid level.
#pragma once

#include "space/grid/cells.h"

// The cells of a box whose sides lie on cell boundaries.
CellRect grid_rect(const GridLevel *grid, Box box);
// Stamps the obstacles that stop feet, but for the gates that `route` may pass. It may be NULL.
void grid_view_update(GridView *view, const Space *space, int span, const SpaceRoute *route);
void grid_view_free(GridView *view);
