// What the parts of the planner brain share while one agent thinks.
#pragma once

#include "mind/grounds.h"
#include "mind/plan/planner.h"
#include "mind/plan/search.h"

// `step` is below `length` while there is a plan; one that has ended stays, for comparison.
// `held` is the current goal's recent peak of relevance. `facts_hash` and `retry_at` say when goals
// that had no plan are worth another search.
#define PLANNER_STATE(FIELD, ARRAY) \
    FIELD(u32, ticket, 0) \
    FIELD(u32, call, 0) \
    FIELD(f32, held, 0) \
    FIELD(tick, held_until, 0) \
    FIELD(u32, facts_hash, 0) \
    FIELD(tick, retry_at, 0) \
    FIELD(choice, goal, 0) \
    FIELD(u8, length, PLANNER_MAX_LENGTH + 1) \
    FIELD(u8, step, PLANNER_MAX_LENGTH + 1) \
    FIELD(flag, started, 0) \
    FIELD(flag, falling_back, 0) \
    FIELD(flag, stopped, 0) \
    ARRAY(u16, actions, PLANNER_MAX_LENGTH, 0) \
    ARRAY(f32, costs, PLANNER_MAX_LENGTH, 0)
STATE_STRUCT(PlannerState, PLANNER_STATE);

typedef enum {
    GOAL_IRRELEVANT,
    GOAL_RESTING,
    GOAL_OUTRANKED,
    GOAL_MET,
    GOAL_EXCUSED, // it was met, and the current plan has to undo it for a while
    GOAL_NO_PLAN,
    GOAL_CHOSEN,
    GOAL_WAITS, // for a step that cannot be interrupted
} GoalVerdict;

// Why the last plan ended, in this think.
typedef enum { ENDED_NOT, ENDED_DONE, ENDED_FAILED, ENDED_BROKEN, ENDED_OUTRANKED } PlanEnding;

// Facts and prices are worked out once, when first needed, until an action starts or ends.
typedef struct {
    const Planner *planner;
    Mind *mind;
    PlannerState *state;
    uint64_t known_facts[PLANNER_MAX_FACTS / 64], known_prices[PLAN_MAX_ACTIONS / 64];
    uint64_t finished[PLANNER_MAX_GOALS / 64]; // goals whose plan took no time, in this think
    PlanEnding ending;
    uint32_t ended_action;
    uint32_t facts[PLANNER_MAX_FACTS];
    float prices[PLAN_MAX_ACTIONS];
    float relevance[PLANNER_MAX_GOALS];
    uint8_t verdicts[PLANNER_MAX_GOALS];
} Thought;

typedef struct {
    uint32_t goal; // from 1; 0 to fall back
    bool kept;     // the current plan stands, and `actions` is not filled
    uint32_t length;
    uint16_t actions[PLANNER_MAX_LENGTH];
} GoalChoice;

static inline bool planner_has_plan(const PlannerState *state) {
    return state->goal && state->step < state->length;
}

static inline Tick *planner_tick(const Thought *thought, uint32_t offset) {
    return (Tick *)(thought->mind->row + offset);
}

static inline Tick planner_after(const Mind *mind, float seconds) {
    return mind->now + maths_round(seconds * mind->rate_hz);
}

// thought.c: the world as the planner sees it.
void thought_begin(Thought *thought, const Planner *planner, Mind *mind);
void thought_forget(Thought *thought);
uint32_t thought_fact(Thought *thought, uint32_t index);
uint32_t thought_facts_hash(Thought *thought);
bool thought_met(Thought *thought, const PlannerGoal *goal);
// Gives an action's `each` variable its value, and returns what it had.
Name thought_bind(Thought *thought, const PlannerAction *action, Name value);
// The first of an action's checks that fails, or NULL.
const Expr *thought_failed_check(Thought *thought, const PlannerAction *action);
double thought_price(Thought *thought, uint32_t action);
PlanResult thought_search(Thought *thought, const PlannerGoal *goal, uint16_t *actions,
                          PlanSurvey *survey);

// choose.c
// Fills `relevance`, and gives each goal a first verdict.
void choose_weigh(Thought *thought);
// Changes nothing but what the agent remembers of relevance and of goals without a plan.
GoalChoice choose_goal(Thought *thought);

// Keeps the weighing in the row, which is all that `inspect` and `why` show of it, so that they
// cannot disagree. `choice` is NULL if the goals have had to wait.
void choose_record(Thought *thought, const GoalChoice *choice);
// Fills `relevance` and `verdicts` from the row.
void choose_recall(Thought *thought);
// Whether a goal that lost was at least as relevant as the chosen one, which has a margin.
bool choose_was_too_close(const Thought *thought, uint32_t goal);

// follow.c: running a plan.
void follow_calls(Mind *mind, PlannerCalls calls);
// Takes in the end of a running action.
void follow_poll(Thought *thought);
// Whether the step under way may not be interrupted.
bool follow_committed(const Thought *thought);
// Skips the steps that the world has made needless, or drops a plan that it has broken.
void follow_check(Thought *thought);
void follow_adopt(Thought *thought, const GoalChoice *choice);
// Starts what is due. True if a step ended, so that there is more to think about.
bool follow_run(Thought *thought);
void follow_drop(Thought *thought, PlanEnding ending);
void follow_leave_goal(Thought *thought);

// explain.c: these change nothing.
// "at is desk", "loaded" or "not loaded".
const char *explain_atom(const Planner *planner, const Names *names, uint32_t index, Arena *arena);
void explain_choice(Thought *thought, const GoalChoice *choice);
// The goals, most relevant first.
void explain_order(const Thought *thought, uint16_t order[PLANNER_MAX_GOALS]);

// gists.c: the same, for the short answer.
void gists_choice(Thought *thought, const GoalChoice *choice);
// Adds why an atom's fact has the value that it has.
void gists_atom(Thought *thought, uint32_t atom, Grounds *grounds);

// show.c
void planner_describe(const void *def, const Names *names, Doc *out);
void planner_inspect(const void *def, Mind *mind, Doc *out);
