// What the crowd's own files do to a walk. The orders that callers give are in space/crowd.h.
#pragma once

#include "space/crowd/mover.h"

// Whether a body is within the walker's arrival distance of its goal, as the crow flies.
bool walker_near_goal(const Walker *walker, Vec3 at);
void walker_finish(Walker *walker, const Pose *pose, WalkStatus status);
// Drops the path, so that the body stops until it has another.
void walker_drop_path(Walker *walker);

// Forgets how long it has gone without getting nearer.
static inline void walker_renew_patience(Walker *walker) {
    walker->record_m = walker->baulked_s = 0;
}
