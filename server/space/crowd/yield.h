// Right of way, for bodies that block each other. These read neighbours' Movers, and write only
// the body's own Walker.
#pragma once

#include "space/crowd/mover.h"

// Its right of way: of two that block each other, the lower gives way. 0 for one that stands.
uint64_t yield_rank(const CrowdSelf *self);
// The way to step back, if it has pinned one who is trying to give way to it; otherwise zero.
Vec2 yield_room_wanted(const CrowdSelf *self);
// Decides who gives way, settles or squeezes past. It takes effect in the next step.
void yield_mind(const CrowdSelf *self);
