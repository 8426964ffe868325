// Sight lines and sound through a grid's cells: its side of backend.h's `sight` and `barriers`.
#pragma once

#include "space/grid/cells.h"

bool grid_sight(const Level *level, Vec3 from, Vec3 to, SpaceHit *hit);
int grid_barriers(const Level *level, Vec3 from, Vec3 to, int most);
