// Points of interest: designers' places that a searcher visits, in an order that varies.
#pragma once

#include "sim/state/world.h"

enum { INTEREST_RECENT = 6 };

typedef struct {
    Name type; // of the places
    uint32_t offset;
} InterestDef;

#define INTEREST_STATE(FIELD, ARRAY) \
    ARRAY(vec3, recent, INTEREST_RECENT, 0) /* the newest first */ \
    FIELD(u8, count, INTEREST_RECENT + 1) \
    FIELD(vec3, look, 0)
STATE_STRUCT(Interest, INTEREST_STATE);
Fields interest_fields(void);
