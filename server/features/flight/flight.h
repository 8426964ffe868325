// Throwing, and the flight of what is thrown.
#pragma once

#include "sim/feature.h"

#define FLIGHT_STATE(FIELD, ARRAY) \
    FIELD(vec3, to, 0) \
    FIELD(tick, lands_at, 0) /* 0 on the ground */
STATE_STRUCT(Flight, FLIGHT_STATE);
Fields flight_fields(void);

// Every kind whose body is a thing can be thrown, and has one of these.
typedef struct {
    uint32_t offset; // of its Flight
} Throwable;
