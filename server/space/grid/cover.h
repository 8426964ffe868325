// Finds the places on a grid that give shelter.
#pragma once

#include "space/grid/cells.h"

// Fills in the level's cover, which it then owns.
void grid_find_cover(GridLevel *grid);
