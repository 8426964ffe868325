// What a search learns before it starts: which actions can bear on the goal, what they cost, and
// a lower bound on the cost of each atom. Facts and costs are asked for only as they come to
// matter.
#pragma once

#include "mind/plan/domain.h"

#include <math.h>

#define PLAN_NEVER HUGE_VAL

typedef struct {
    const PlanDomain *domain;
    const uint64_t *goal;
    // Each is asked at most once about an atom or an action.
    bool (*holds)(void *context, uint32_t atom);
    // Not negative; PLAN_NEVER if the action cannot be used now.
    double (*price)(void *context, uint32_t action);
    void *context;
} PlanProblem;

typedef struct {
    uint64_t asked[PLAN_MAX_WORDS];         // the atoms that matter
    uint64_t start[PLAN_MAX_WORDS];         // those of them that hold
    uint64_t priced[PLAN_MAX_ACTIONS / 64]; // the actions that matter
    uint64_t usable[PLAN_MAX_ACTIONS / 64]; // those of them whose needs might be met
    double price[PLAN_MAX_ACTIONS];
    // For each atom that matters and does not hold, with undoing ignored: the cost of the dearest
    // chain that it waits on (PLAN_NEVER if none reaches it), and its least share of an action's
    // price. Neither the greatest `chain` in a set nor the sum of its shares overestimates.
    double chain[PLAN_MAX_ATOMS], share[PLAN_MAX_ATOMS];
} PlanSurvey;

void plan_survey(const PlanProblem *problem, PlanSurvey *survey);

// Whether an atom that matters neither holds nor can be brought about.
static inline bool plan_out_of_reach(const PlanSurvey *survey, uint32_t atom) {
    return !plan_has(survey->start, atom) && survey->chain[atom] == PLAN_NEVER;
}
