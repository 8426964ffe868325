// Paths on a grid: its side of space_path. A search reserves four bytes for each cell.
#pragma once

#include "space/grid/cells.h"

SpaceSearch *grid_search_new(const Space *space);
void grid_search_free(SpaceSearch *search);
void grid_path(const Space *space, SpaceSearch *search, const SpaceRoute *route, SpacePath *path);
