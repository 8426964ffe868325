// A kind of agent, after inheritance. Its agents share it, and each has a row with its `layout`.
#pragma once

#include "mind/brain.h"
#include "sim/defs/body.h"
#include "sim/defs/sense.h"
#include "sim/defs/thing.h"

enum { FEATURES_MAX = 64 };

typedef struct Kind {
    const char *text;
    Name name;
    uint16_t index;
    uint16_t lot;        // small, and different for each of the kinds that the world spawns
    bool omniscient;     // its queries are told the truth
    bool focal;          // the level of detail centres on its agents
    uint8_t faction;     // 0 for none
    const Name *aspects; // its own name, its ancestors', and its `aspects`
    uint32_t aspect_count;
    Tags tags; // to start with
    BodyDef body;
    const Sense *senses;
    uint32_t sense_count;
    uint16_t seeing, hearing; // a bit for each of its senses that sees, and that hears
    int32_t sense_ticks;      // divides the period of each
    float keenest;            // the greatest acuity of its hearing
    const uint8_t *ranks;     // see memory_rank_by_faction
    uint32_t related[4];      // by Relation: the senses_groups of the kinds that are that to it
    MemoryDef memory;         // its size is 0 for a kind with neither senses nor a brain
    LIST(TargetRule) targets;
    LIST(Drive) drives;
    LIST(Ability) abilities;
    Brain brains[BRAIN_SORT_COUNT];
    uint32_t brain_count;
    int32_t think_ticks;
    uint64_t thinkers, actors;   // a bit for each module that has a `think` or an `act` for it
    const ObstacleDef *obstacle; // each NULL if it is not one
    const LampDef *lamp;
    const UsableDef *usable;
    float smoke_density;
    uint32_t speed_scale, sense_scale, damage_scale,
        damage_dealt_scale; // offsets of those parameters
    Layout layout;
    Scope scope;                        // only its slots outlive the load
    const void *features[FEATURES_MAX]; // each one's own definitions for this kind, or NULL
    Where where;
} Kind;
