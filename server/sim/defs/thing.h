// The parts that make a kind a door, a lamp or something to use.
#pragma once

#include "sim/defs/rules.h"
#include "sim/defs/words.h"
#include "space/space.h"

typedef struct {
    bool stops_feet, stops_sight, muffles, turns, walkable;
    SpaceGate gate;
} ObstacleDef;

typedef struct {
    uint32_t range_m, level; // offsets of the parameters `light_range` and `light_level`
    Tags needs;
} LampDef;

typedef struct {
    Name animation;
    float seconds, reach_m;
    bool shared;
    Tags refuses, grants;
    const Doc *gives; // values for the user's blackboard, by name
    Calls effects;    // run by the thing itself
} UsableDef;
