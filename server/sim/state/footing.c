#include "sim/state/footing.h"

enum { MOST_PROBES = 8 };

// space_floor gives the floor that is nearest in height. While that is one overhead, the next floor
// down is a long way off, so the probe can drop by the same distance again.
bool footing_beneath(const Space *space, Vec3 at, Vec3 *floor) {
    Vec3 probe = at, found;
    for (int i = 0; i < MOST_PROBES && space_floor(space, probe, false, &found); i++) {
        if (found.z <= at.z + FOOTING_SLACK_M) {
            *floor = found;
            return true;
        }
        probe.z -= found.z - probe.z;
    }
    return false;
}

bool footing_near(const Space *space, Vec3 at, float radius_m, float range_m, Vec3 *floor) {
    if (footing_beneath(space, at, floor))
        return true;
    // space_nearest looks only about a storey up and down, so this goes down a storey at a time.
    const float storey_m = 2;
    Box bounds = level_bounds(space_level(space));
    float top = maths_clamp(at.z, bounds.low.z, bounds.high.z);
    int storeys = level_has_storeys(space_level(space))
                      ? (int)maths_min((top - bounds.low.z) / storey_m + 1, 200)
                      : 0;
    for (int i = 0; i <= storeys; i++)
        if (space_nearest(space, (Vec3){at.x, at.y, top - storey_m * (float)i}, radius_m, range_m,
                          floor))
            return true;
    return false;
}
