// A motion tracker: it shows what moves, through walls and in the vents, and beeps when it does.
#pragma once

#include "sim/state/world.h"

typedef struct {
    float range_m, angle_deg, least_speed_mps, beep_m;
    float cos_half;
    Name beep;
    uint32_t offset;
} TrackerDef;

#define TRACKER_STATE(FIELD, ARRAY) \
    FIELD(flag, on, 0) \
    FIELD(tick, next_at, 0) \
    FIELD(tick, blip_at, 0) \
    FIELD(vec3, blip, 0) /* the nearest, at the last sweep that found any */
STATE_STRUCT(Tracker, TRACKER_STATE);
Fields tracker_fields(void);

// Whether the holder has a tracker, switched on, that shows the other. For serial code.
bool tracker_shows(const World *world, const Presence *holder, const Presence *other);
