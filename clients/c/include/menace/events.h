// A struct for each type of event. Written by `make events` from proto/schema. Do not edit.
// clang-format off
#pragma once

#include "value.h"

// Each number comes from the type's name, so it is the same in every release.
typedef enum {
    MENACE_EVENT_UNKNOWN = 0,
    MENACE_EVENT_BRANCH = 1573064079,
    MENACE_EVENT_DEATH = 1940122263,
    MENACE_EVENT_PLAN = 1856843198,
    MENACE_EVENT_RUNAWAY = 238459767,
    MENACE_EVENT_STATE = 1372187005,
} MenaceEventType;

// An agent's tree has gone over to another named branch.
typedef struct {
    // The branch that it left; empty at the start.
    const char *from;
    // The innermost running node that has a name, or `idle`.
    const char *to;
    // The nearest condition that lets that branch run.
    const char *reason;
} MenaceBranchEvent;

// x
typedef struct {
    // y
    const char *cause;
} MenaceDeathEvent;

// An agent has a new plan. One that merely repeats the plan it has just finished is not sent.
typedef struct {
    // The goal that it serves.
    const char *goal;
    // Its steps, in order.
    const MenaceValue *actions;
    // The sum of their costs.
    double cost;
    // How the plan before it ended, if that was in the same think.
    const char *previous;
    // The step at which the plan before it failed, broke or was outranked.
    const char *during;
} MenacePlanEvent;

// A machine made 16 transitions in one think and wanted another. It stays where it is, and
// tries no condition for a second.
typedef struct {
    // Its name.
    const char *machine;
    // The transitions, in order.
    const MenaceValue *trail;
} MenaceRunawayEvent;

// A state machine has made a transition.
typedef struct {
    // Its name.
    const char *machine;
    // The innermost state that it left; nil if it was in none.
    const char *from;
    // The innermost state that it entered; nil for none, as when the agent dies.
    const char *to;
    // The rule's reason, or else its condition.
    const char *reason;
} MenaceStateEvent;

// A field that is absent is 0, "" or a nil value.
typedef struct {
    MenaceEventType type;
    const char *name; // the type, as text
    uint32_t tick;
    MenaceId agent;
    const MenaceValue *fields; // all of them, known or not
    union {
        MenaceBranchEvent branch;
        MenaceDeathEvent death;
        MenacePlanEvent plan;
        MenaceRunawayEvent runaway;
        MenaceStateEvent state;
    } as;
} MenaceEvent;
