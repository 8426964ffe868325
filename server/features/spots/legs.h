// The straight legs of an agent's way, however many corners it has. A search gives only a few
// corners at a time, so a long way is searched again from the last of them.
//
//     for (legs_begin(&legs, self, from, to); legs_next(&legs);) { ...legs.from, legs.to... }
#pragma once

#include "sim/state/ground.h"

typedef struct {
    Vec3 from, to;  // of the leg that legs_next last gave
    SpacePath path; // the latest search, whose status says in the end how far the legs have led
    Beliefs *self;
    Vec3 goal;
    uint32_t corner, searches;
} Legs;

// Both points must be set.
void legs_begin(Legs *legs, Beliefs *self, Vec3 from, Vec3 goal);
// False after the last leg.
bool legs_next(Legs *legs);
