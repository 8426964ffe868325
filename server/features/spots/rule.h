// A spot rule: where its points come from, the tests that they must pass, and how they are scored.
// A kind's `spots`, the wishes of its `cover` and its `refuge` are all such rules.
#pragma once

#include "load/section.h"

enum {
    SPOT_MAX_POINTS = 512, // in one judgement
    SPOT_MAX_CHECKS = 64,
    SPOT_MAX_SOURCES = 16,
    SPOT_MAX_AMONG = 32,
};

typedef enum {
    SOURCE_DISC,
    SOURCE_RING,
    SOURCE_GRID,
    SOURCE_PLACES,
    SOURCE_COVER,
    SOURCE_ROUTE,
    SOURCE_PATH,
    SOURCE_ZONE,
    SOURCE_DOORWAYS,
    SOURCE_AGENTS,
} SpotSourceType;

typedef struct {
    SpotSourceType type;
    const Expr *around, *radius, *beyond, *facing; // each may be NULL
    const Expr *argument;                          // what the key that names its type gives
    float spacing_m;
    int32_t points;
} SpotSource;

typedef enum { CHECK_TEST, CHECK_SCORE, CHECK_COST } SpotCheckType;

typedef struct {
    SpotCheckType type;
    const Expr *expr;
    const char *label; // the designer's name for it; NULL if it has none
    float sign;
    uint32_t effort;
    // A longer walk only lowers it, so the least that the walk can be gives the most that it can.
    bool estimated;
} SpotCheck;

typedef struct {
    Name name;
    LIST(SpotSource) sources;
    LIST(SpotCheck) checks; // the cheapest first
    uint32_t cheap;         // how many of those take no effort, and so are run on every point
    uint32_t searching;     // how many need no path
    uint32_t scoring;       // none after so many can raise a score
    float keep, hold_s, apart_m;
    int32_t among, budget;
    bool claims, anywhere;
    uint32_t offset; // of whatever state its owner keeps for it
    Where where;
} SpotRule;

extern const Key spot_keys[];

// `doc` is a map's entry, whose key is the rule's name.
SpotRule spot_rule_load(WorldLoad *load, Kind *kind, const Doc *doc);
