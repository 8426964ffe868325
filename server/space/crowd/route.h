// The first half of a step. These write only the body's own Pose, Walker and Mover.
#pragma once

#include "space/crowd/mover.h"

// Keeps the path true, and sets `asked_at` if that needs a search.
void route_tend(const CrowdSelf *self);
// Returns the steps spent.
uint32_t route_search(const CrowdSelf *self, SpaceSearch *search, uint32_t max_steps);
// Fills in the Mover.
void route_publish(const CrowdSelf *self);
