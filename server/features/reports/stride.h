// A body's speed, from the places that a client reports.
//
// Reports come at the game's frame rate: several in one tick, or none. One step divided by one tick
// can therefore be twice the true speed, or half. But each such error cancels the last, so distance
// and time are summed separately, over a fading window, and only then divided.
#pragma once

#include "sim/state/world.h"

// Takes in a report, and returns the body's velocity along the ground.
Vec2 stride_measure(Self *self, Vec3 at, bool teleport);
// The gait nearest to a speed. It keeps to the present one when the speed is on the border.
Gait stride_gait(const Self *self, float speed_mps);
