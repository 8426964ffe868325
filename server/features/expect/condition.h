// What `expect` and `measures` watch for: a type of event, or an expression. Unlike a brain's, such
// an expression may ask for the truth, and judging it changes nothing.
#pragma once

#include "sim/defs/defs.h"

typedef struct {
    const Doc *doc;
    const Doc *event, *with; // NULL for an expression
    const Expr *expr;        // NULL for an event
    const Kind *kind;        // NULL if it is about the world, or anyone's events
    const Doc *agent;        // a name; NULL for each agent of the kind
} Condition;

typedef struct {
    bool judged;      // there was somebody to judge it for
    uint32_t agent;   // the id of the one found; 0 for the world
    char values[256]; // what the expression read: "hunger is 1"
} ConditionFinding;

// Between steps: whether an expression comes out as `wanted`, for any living agent that it is
// about.
bool condition_find(World *world, const Condition *condition, bool wanted, ConditionFinding *out);
// Its mean over those agents, the dead included. False if there are none.
bool condition_value(World *world, const Condition *condition, double *value);
