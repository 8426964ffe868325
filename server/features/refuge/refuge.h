// Where one who flees runs to next, by its kind's `refuge`.
#pragma once

#include "sim/state/self.h"

// point_none() if it is cornered.
Vec3 refuge_choose(Beliefs *self, Vec3 threat, float distance_m);
