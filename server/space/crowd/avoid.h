// Keeps a moving body out of its neighbours and the walls.
#pragma once

#include "space/crowd/mover.h"

// Moves the body as nearly at this velocity as bodies and walls allow.
void avoid_and_move(const CrowdSelf *self, Vec2 preferred);
