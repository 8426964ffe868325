// A route as a line to measure along, from its first point to its last.
#pragma once

#include "sim/state/self.h"

// NULL if the world has none of that name.
const Route *route_named(const Defs *defs, Name name);
float route_length_m(const Route *route);
// The point so far along it, or the nearer end.
Vec3 route_point(const Route *route, float along_m);
// How far along it a place is. A leg that is in sight counts before a nearer one behind a wall.
float route_progress_m(const Route *route, const Space *space, Vec3 at);
