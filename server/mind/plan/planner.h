// The planner as a brain: it takes the most relevant goal that has a plan, runs that plan, and
// watches the world for the moment to skip a step or drop it. docs/planner.md is the manual.
#pragma once

#include "mind/brain.h"
#include "mind/call.h"
#include "mind/plan/domain.h"

enum { PLANNER_MAX_FACTS = 512, PLANNER_MAX_GOALS = 512, PLANNER_MAX_LENGTH = 24 };

typedef LIST(const Call *) PlannerCalls;

// An atom's value is 0 or 1 for a boolean fact, and a Name for a symbol.
typedef struct {
    const char *name;
    bool symbol;
    // With neither of these it is imagined: it starts each plan as `initial`, and is then whatever
    // the finished steps gave.
    const Expr *sensed;
    const Slot *kept; // a blackboard entry, which an action that succeeds writes
    uint32_t initial;
} PlannerFact;

typedef struct {
    Name name, rule;
    Where where;
    const Expr *cost, *during; // `during` may be NULL
    LIST(const Expr *) checks;
    PlannerCalls calls, on_failure;
    float cooldown_s, retry_s;
    bool interruptible;
    uint32_t ready_offset; // of the Tick until which it rests
    // One of the copies that `each` makes sees this entry hold this value.
    const Slot *variable;
    Name value;
} PlannerAction;

typedef struct {
    Name name, reason;
    Where where;
    const Expr *when, *relevance; // `when` may be NULL
    PlanAtoms wants;
    const uint64_t *wanted; // the same, as a set
    PlannerCalls enter, exit;
    float cooldown_s, hold_s, inertia;
    uint32_t ready_offset; // as for an action, if it has a cooldown
} PlannerGoal;

typedef struct {
    Name message;
    PlannerCalls calls;
} PlannerHandler;

typedef struct {
    PlanDomain domain;
    LIST(PlannerFact) facts;
    LIST(PlannerAction) actions;
    LIST(PlannerGoal) goals;
    LIST(PlannerHandler) handlers;
    PlannerAction fallback;
    Name fallback_reason;
    float retry_s;
    uint32_t max_steps;
    uint32_t state_offset, blocked_offset, excused_offset;
    uint32_t relevance_offset, verdicts_offset; // of each goal, as it was last weighed
} Planner;

extern const BrainType planner_brain;

// Completes a planner whose lists are full, and adds its state to the row.
void planner_finish(Planner *planner, Scope *scope);
