// Whether a place is out of everyone's sight.
#pragma once

#include "sim/perception/beliefs.h"

// Whether anyone whom the agent knows of, with that aspect, could see a body of that height there,
// whichever way they face. It errs towards yes, since they move before anything can appear.
bool tactics_watched(const Beliefs *self, Vec3 at, float height_m, Name aspect);
