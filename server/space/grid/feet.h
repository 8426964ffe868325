// A body as a disc among blocked cells. A `radius` is in cells, and a `radius_m` in metres. The
// last three functions are the grid's side of those in space.h.
#pragma once

#include "space/grid/cells.h"

GridBody grid_body(const GridLevel *grid, float radius_m);
// Whether a disc can go straight. It may leave a wall that it starts too near, but not close in.
bool grid_sweep(const BitGrid *bits, GridPoint from, GridPoint to, double radius);
// Moves a point in a free cell away from the walls; false if there is no room for that radius.
bool grid_make_room(const BitGrid *bits, GridPoint *point, double radius);
bool grid_nearest(const Space *space, Vec3 at, float radius_m, float range_m, Vec3 *found);
bool grid_straight(const Space *space, Vec3 from, Vec3 to, float radius_m);
Vec3 grid_slide(const Space *space, Vec3 from, Vec2 step, float radius_m);
