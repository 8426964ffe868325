// The cheapest plan, by A* backwards from the goal. It allocates nothing and counts its steps.
#pragma once

#include "mind/plan/survey.h"

typedef enum {
    PLAN_FOUND,
    PLAN_IMPOSSIBLE,
    PLAN_GAVE_UP,  // out of steps or of memory: there may be a plan
    PLAN_TOO_LONG, // the cheapest plan has more actions than there is room for
} PlanStatus;

typedef struct {
    void *memory; // scratch, aligned for a double; at least a kilobyte
    size_t memory_size;
    uint32_t max_steps; // sets of conditions to expand
    uint16_t *actions;  // receives the plan, first action first
    uint32_t max_actions;
} PlanRoom;

typedef struct {
    PlanStatus status;
    uint32_t length, steps;
    double cost;
} PlanResult;

// Leaves `survey` filled, for the prices of the plan's actions or the reason that there is none.
// Among equally cheap plans, the choice depends on the problem alone.
PlanResult plan_search(const PlanProblem *problem, const PlanRoom *room, PlanSurvey *survey);
