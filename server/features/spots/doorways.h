// The doorways of an area: the narrow stretches of its edge where another area begins.
#pragma once

#include "space/space.h"

enum { MAX_DOORWAYS = 128 }; // one for every 0.6 m round the largest room

typedef struct {
    Vec3 at;
    float facing_deg; // outwards
} Doorway;

// Those of the area that holds a point. Returns the count, and adds the work done to `steps`.
uint32_t doorways_find(const Space *space, Vec3 within, Doorway doorways[MAX_DOORWAYS],
                       uint32_t *steps);
