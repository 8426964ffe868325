// Finding fixtures, which everyone knows about, by aspect and place.
#pragma once

#include "sim/state/world.h"

// NULL if there is none. With `island`, only those on that piece of floor count.
const Presence *fixture_nearest(const Self *self, Name aspect, Vec3 to, uint32_t island);
