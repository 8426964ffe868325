// How agents come to be: from the world's `spawn`, from an action or from a client.
#pragma once

#include "sim/defs/kind.h"
#include "space/polygon.h"

enum { AGENT_NAME_BYTES = 64 }; // with its NUL

typedef struct {
    const Slot *slot;
    Cell value;
} Setting;

// How to make one agent.
typedef struct {
    const Kind *kind;
    const char *name; // may be NULL
    Vec3 at, size;    // a size of zero is the kind's
    float facing_deg, lifetime_s;
    Tags tags;
    uint16_t route; // 1 + its index, or 0
    const Setting *settings;
    uint32_t setting_count;
} Birth;

// An entry of the world's `spawn`.
typedef struct {
    Birth birth;
    int32_t count;
    bool in_area, faces;
    Box area;
    Polygon outline; // within the area
    float replenish_s;
    uint32_t offset; // in the world's row, of the Tick of its next birth
    Where where;
} Spawn;
