// The named points, lines and boxes that a designer lays over a level.
#pragma once

#include "base/names.h"
#include "space/polygon.h"
#include "space/space.h"

typedef struct {
    Name type, name;
    Vec3 at;
    float facing_deg;
} Place;

typedef struct {
    Name name;
    const Vec3 *points;
    uint32_t count;
} Route;

typedef struct {
    Name name;
    Box box;
    Polygon outline;
} Zone;

static inline bool zone_holds(const Zone *zone, Vec3 at) {
    return box_holds(zone->box, at) && polygon_holds(zone->outline, at);
}
