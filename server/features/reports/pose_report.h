// One report of a body's pose, and what it does to the body and to the action of its legs.
#pragma once

#include "sim/state/world.h"

typedef struct {
    Vec3 at;
    float facing_deg; // NaN for the way that it goes
    Vec3 velocity;    // point_none() to measure it
    Name gait;        // none for the nearest to its speed
    bool teleport;
    // How far it may be from where the server has put the body, to use a thing, and not end that.
    float leash_m;
} PoseReport;

// All but `at` and `leash_m`.
PoseReport pose_report_read(const Defs *defs, const Doc *doc);
// Where a creature is that a game reports at a point. A height is kept. A game's physics and the
// level never quite agree, so one up to `slack_m` inside a wall is eased out; false if it is
// deeper.
bool pose_report_settle(const Space *space, Vec3 *at, bool has_height, float slack_m);
void pose_report_place(Self *self, const PoseReport *report);
// Has the server walk the body at the report's velocity, or only turns it if there is none.
void pose_report_drive(Self *self, const PoseReport *report);
