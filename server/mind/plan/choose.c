// Which goal to pursue, and by what plan.
#include "mind/plan/thought.h"

#include <string.h>

void choose_weigh(Thought *thought) {
    Mind *mind = thought->mind;
    for (uint32_t i = 0; i < thought->planner->goals.count; i++) {
        const PlannerGoal *goal = &thought->planner->goals.items[i];
        bool resting =
            goal->cooldown_s > 0 && mind->now < *planner_tick(thought, goal->ready_offset);
        float relevance = 0;
        if (!resting && (!goal->when || expr_run(goal->when, mind).truth))
            relevance = maths_max(expr_run(goal->relevance, mind).number, 0);
        thought->relevance[i] = relevance;
        thought->verdicts[i] = resting         ? GOAL_RESTING
                               : relevance > 0 ? GOAL_OUTRANKED
                                               : GOAL_IRRELEVANT;
    }
}

// A goal whose plan is under way rides out a dip in its relevance, so that a condition that
// flickers does not make the agent dither.
static void hold_current(Thought *thought) {
    PlannerState *state = thought->state;
    if (!planner_has_plan(state))
        return;
    uint32_t current = state->goal - 1u;
    if (thought->relevance[current] >= state->held || thought->mind->now >= state->held_until) {
        state->held = thought->relevance[current];
        state->held_until =
            planner_after(thought->mind, thought->planner->goals.items[current].hold_s);
    }
    if (state->held > 0)
        thought->verdicts[current] = GOAL_OUTRANKED;
}

// From 1; 0 if none is left. A tie goes to the current goal, and then to the first written.
static uint32_t best_untried(const Thought *thought) {
    const PlannerState *state = thought->state;
    uint32_t best = 0;
    float most = 0;
    if (state->goal && thought->verdicts[state->goal - 1] == GOAL_OUTRANKED) {
        best = state->goal;
        most = planner_has_plan(state) ? state->held : thought->relevance[best - 1];
        most *= 1 + thought->planner->goals.items[best - 1].inertia;
    }
    for (uint32_t i = 0; i < thought->planner->goals.count; i++) {
        if (thought->verdicts[i] == GOAL_OUTRANKED && thought->relevance[i] > most) {
            best = i + 1;
            most = thought->relevance[i];
        }
    }
    return best;
}

// Whether a search for this goal failed lately, and no fact has changed since.
static bool still_blocked(Thought *thought, uint32_t goal) {
    const Planner *planner = thought->planner;
    uint64_t *blocked = (uint64_t *)(thought->mind->row + planner->blocked_offset);
    if (!plan_has(blocked, goal))
        return false;
    if (thought->mind->now < thought->state->retry_at &&
        thought_facts_hash(thought) == thought->state->facts_hash)
        return true;
    memset(blocked, 0, (planner->goals.count + 63) / 64 * sizeof *blocked);
    return false;
}

static void block(Thought *thought, uint32_t goal) {
    const Planner *planner = thought->planner;
    PlannerState *state = thought->state;
    uint64_t *blocked = (uint64_t *)(thought->mind->row + planner->blocked_offset);
    uint32_t hash = thought_facts_hash(thought);
    if (hash != state->facts_hash || thought->mind->now >= state->retry_at) {
        memset(blocked, 0, (planner->goals.count + 63) / 64 * sizeof *blocked);
        state->facts_hash = hash;
        state->retry_at = planner_after(thought->mind, planner->retry_s);
    }
    plan_add(blocked, goal);
}

// Kept out of line so that a think with no search has a small stack frame.
__attribute__((noinline)) static bool find_plan(Thought *thought, uint32_t goal,
                                                GoalChoice *choice) {
    PlanSurvey survey;
    PlanResult result =
        thought_search(thought, &thought->planner->goals.items[goal], choice->actions, &survey);
    choice->length = result.length;
    if (result.status != PLAN_FOUND)
        block(thought, goal);
    return result.status == PLAN_FOUND;
}

static GoalVerdict try_goal(Thought *thought, uint32_t goal, GoalChoice *choice) {
    const Planner *planner = thought->planner;
    if (planner_has_plan(thought->state)) {
        choice->kept = thought->state->goal == goal + 1;
        if (choice->kept)
            return GOAL_CHOSEN;
    }
    if (plan_has(thought->finished, goal) || thought_met(thought, &planner->goals.items[goal]))
        return GOAL_MET;
    if (planner_has_plan(thought->state) &&
        plan_has((const uint64_t *)(thought->mind->row + planner->excused_offset), goal))
        return GOAL_EXCUSED;
    return !still_blocked(thought, goal) && find_plan(thought, goal, choice) ? GOAL_CHOSEN
                                                                             : GOAL_NO_PLAN;
}

GoalChoice choose_goal(Thought *thought) {
    GoalChoice choice = {0};
    choose_weigh(thought);
    hold_current(thought);
    while ((choice.goal = best_untried(thought))) {
        GoalVerdict verdict = try_goal(thought, choice.goal - 1, &choice);
        thought->verdicts[choice.goal - 1] = (uint8_t)verdict;
        if (verdict == GOAL_CHOSEN)
            break;
    }
    return choice;
}

void choose_record(Thought *thought, const GoalChoice *choice) {
    const Planner *planner = thought->planner;
    float *relevance = (float *)(thought->mind->row + planner->relevance_offset);
    uint8_t *verdicts = thought->mind->row + planner->verdicts_offset;
    if (!choice) {
        for (uint32_t i = 0; i < planner->goals.count; i++)
            verdicts[i] = thought->state->goal == i + 1 ? GOAL_CHOSEN : GOAL_WAITS;
        return;
    }
    memcpy(relevance, thought->relevance, planner->goals.count * sizeof *relevance);
    memcpy(verdicts, thought->verdicts, planner->goals.count);
    // The goal under way competed with its recent peak.
    if (planner_has_plan(thought->state))
        relevance[thought->state->goal - 1] = thought->state->held;
}

void choose_recall(Thought *thought) {
    const Planner *planner = thought->planner;
    const uint8_t *row = thought->mind->row;
    memcpy(thought->relevance, row + planner->relevance_offset,
           planner->goals.count * sizeof(float));
    memcpy(thought->verdicts, row + planner->verdicts_offset, planner->goals.count);
}

bool choose_was_too_close(const Thought *thought, uint32_t goal) {
    for (uint32_t i = 0; i < thought->planner->goals.count; i++)
        if (thought->verdicts[i] == GOAL_CHOSEN)
            return thought->verdicts[goal] == GOAL_OUTRANKED &&
                   thought->relevance[goal] >= thought->relevance[i];
    return false;
}
