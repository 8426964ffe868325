// Hiding and breath. Whoever has the tag `hidden` is heard to breathe, farther the longer they
// stay, unless they hold their breath. That is all that draws a hunter to a hiding place.
#pragma once

#include "sim/state/world.h"

typedef struct {
    float every_s, near_m, far_m, calm_s, rise_s;
    float hold_s, recover_s, gasp_m;
    Name breath, gasp;
    uint32_t offset;
} BreathDef;

#define BREATH_STATE(FIELD, ARRAY) \
    FIELD(tick, hidden_at, 0) /* 0 in the open */ \
    FIELD(tick, next_at, 0) \
    FIELD(f32, spent, 0) /* the share of its air */ \
    FIELD(flag, held, 0)
STATE_STRUCT(Breath, BREATH_STATE);
Fields breath_fields(void);
