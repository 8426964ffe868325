// The floor that belongs to a point which may be in the air: in a jump, on a ladder, on a wall.
#pragma once

#include "space/space.h"

// Heights this close to a floor's are on it. A baked floor and a game's never quite agree.
#define FOOTING_SLACK_M 0.5f

// The highest floor that is not above the point. False if there is none straight below.
bool footing_beneath(const Space *space, Vec3 at, Vec3 *floor);
// That floor or, for a point over a wall or a gap, the nearest place within `range_m` sideways.
bool footing_near(const Space *space, Vec3 at, float radius_m, float range_m, Vec3 *floor);
