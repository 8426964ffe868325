// Recast, as C. It bakes one tile at a time.
#pragma once

#include "space/mesh/plan.h"

// Adds a tile's polygons to `floor`. `near` lists the triangles that reach it or its border. Recast
// only logs some of its failures; here each is an error. Safe on many threads at once, with a floor
// each.
bool recast_bake_tile(const BakePlan *plan, int column, int row, const uint32_t *near,
                      size_t near_count, Floor *floor, Error *error);
