// Long steps: see CrowdStride.
#pragma once

#include "space/crowd/mover.h"

// False, having changed nothing, where the body must be moved tick by tick: on a link, at a gate,
// or along a wall.
bool stride_body(const CrowdSelf *self, CrowdStride *stride);
