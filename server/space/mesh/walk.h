// Straight walks and slides over the floor, seen from above.
#pragma once

#include "space/mesh/level.h"

// The polygon that a straight walk ends in, or NAV_NONE if something stops it.
uint32_t nav_cross(const Nav *nav, uint32_t start, Vec2 from, Vec2 to, const SpaceRoute *route);
// Moves `*start` and `*at` as near to `to` as a short walk gets.
void nav_slide(const Nav *nav, uint32_t *start, Vec2 *at, Vec2 to);
// The mean price of a straight walk, or INFINITY if it enters forbidden floor.
float nav_line_price(const Nav *nav, uint32_t start, Vec2 from, Vec2 to, const float *prices);
float mesh_line_cost(const Space *space, Vec3 from, Vec3 to, const float *prices);
bool mesh_straight(const Space *space, Vec3 from, Vec3 to, float radius_m);
Vec3 mesh_slide(const Space *space, Vec3 from, Vec2 step, float radius_m);
