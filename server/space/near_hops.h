// The links that set out from near a point.
#pragma once

#include "space/space.h"

// Those that are placed, and those that the bake found, which a body this agile can take. Returns
// how many, which is at most `most`.
size_t space_hops_near(const Space *space, Vec3 at, float range_m, const Agility *agility,
                       Hop *hops, size_t most);
