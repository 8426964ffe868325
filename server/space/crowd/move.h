// The second half of a step.
#pragma once

#include "space/crowd/mover.h"

// Turns and moves one body, whose neighbours have been found. It writes only its Pose and Walker.
void move_body(const CrowdSelf *self);
