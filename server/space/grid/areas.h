// Divides a grid's floor into areas and islands.
#pragma once

#include "space/grid/cells.h"

// Fills in the level's areas and islands, which it then owns. It needs `solid`.
void grid_find_areas(GridLevel *grid);
