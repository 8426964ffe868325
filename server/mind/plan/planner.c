#include "mind/plan/thought.h"

// Steps that take no time, and plans that fail at once, follow each other within one think.
enum { MAX_ROUNDS = PLANNER_MAX_LENGTH + 8 };

static STATE_FIELDS(PlannerState, PLANNER_STATE, state_fields);

static bool think(const void *def, Mind *mind) {
    Thought thought;
    thought_begin(&thought, def, mind);
    PlannerState *state = thought.state;
    if (state->stopped)
        return false;
    follow_poll(&thought);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        bool planned_now = round > 0;
        if (follow_committed(&thought)) {
            choose_record(&thought, NULL);
            explain_choice(&thought, NULL);
        } else {
            follow_check(&thought);
            GoalChoice choice = choose_goal(&thought);
            if (round == 0 || !choice.kept) {
                choose_record(&thought, &choice);
                explain_choice(&thought, &choice);
            }
            if (!choice.kept)
                follow_adopt(&thought, &choice);
            planned_now |= !choice.kept;
        }
        if (!follow_run(&thought))
            break;
        if (planned_now && thought.ending == ENDED_DONE && !planner_has_plan(state))
            plan_add(thought.finished, state->goal - 1u);
    }
    return false;
}

static void receive(const void *def, Mind *mind, Name message) {
    const Planner *planner = def;
    for (size_t i = 0; i < planner->handlers.count; i++)
        if (planner->handlers.items[i].message == message)
            follow_calls(mind, planner->handlers.items[i].calls);
}

// The goal stays, and is planned for afresh.
static void halt(const void *def, Mind *mind) {
    Thought thought;
    thought_begin(&thought, def, mind);
    follow_drop(&thought, ENDED_OUTRANKED);
    thought.state->falling_back = false;
}

static void stop(const void *def, Mind *mind, const char *reason) {
    (void)reason;
    Thought thought;
    thought_begin(&thought, def, mind);
    follow_leave_goal(&thought);
    thought.state->stopped = true;
}

static size_t path(const void *def, const uint8_t *row, Name out[BRAIN_MAX_PATH]) {
    const Planner *planner = def;
    const PlannerState *state = (const PlannerState *)(row + planner->state_offset);
    if (!planner_has_plan(state))
        return 0;
    size_t count = 0;
    out[count++] = planner->goals.items[state->goal - 1].name;
    for (uint32_t step = state->step; step < state->length; step++)
        out[count++] = planner->actions.items[state->actions[step]].name;
    return count;
}

const BrainType planner_brain = {
    .type = "planner",
    .think = think,
    .receive = receive,
    .halt = halt,
    .stop = stop,
    .path = path,
    .describe = planner_describe,
    .inspect = planner_inspect,
};

static uint32_t add_timer(Scope *scope, const char *sort, Name name) {
    const char *field =
        arena_printf(scope->arena, "planner.%s.%s.ready", sort, names_text(scope->names, name));
    return layout_add(scope->layout, (Field){.name = field, .type = FIELD_tick});
}

static uint32_t add_goal_set(const Planner *planner, Scope *scope, const char *name) {
    return layout_add(scope->layout, (Field){.name = name,
                                             .type = FIELD_u64,
                                             .count = (uint32_t)(planner->goals.count + 63) / 64,
                                             .flags = FIELD_EXACT});
}

void planner_finish(Planner *planner, Scope *scope) {
    plan_domain_finish(&planner->domain);
    const char **goal_names = ARENA_NEW(scope->arena, const char *, planner->goals.count + 1);
    for (size_t i = 0; i < planner->goals.count; i++) {
        PlannerGoal *goal = &planner->goals.items[i];
        goal->wanted = plan_domain_set(&planner->domain, goal->wants);
        goal_names[i] = names_text(scope->names, goal->name);
        if (goal->cooldown_s > 0)
            goal->ready_offset = add_timer(scope, "goal", goal->name);
    }
    for (size_t i = 0; i < planner->actions.count; i++) {
        PlannerAction *action = &planner->actions.items[i];
        action->ready_offset = add_timer(scope, "action", action->name);
    }
    planner->state_offset = layout_embed(scope->layout, "planner", state_fields(), FIELD_EXACT);
    planner->blocked_offset = add_goal_set(planner, scope, "planner.blocked");
    planner->excused_offset = add_goal_set(planner, scope, "planner.excused");
    uint32_t goals = (uint32_t)planner->goals.count;
    planner->relevance_offset = layout_add(scope->layout, (Field){.name = "planner.relevance",
                                                                  .type = FIELD_f32,
                                                                  .count = goals,
                                                                  .flags = FIELD_EXACT});
    planner->verdicts_offset = layout_add(scope->layout, (Field){.name = "planner.verdicts",
                                                                 .type = FIELD_u8,
                                                                 .count = goals,
                                                                 .limit = GOAL_WAITS + 1,
                                                                 .flags = FIELD_EXACT});
    // The goal outlasts an edit, so that its `enter` is followed by exactly one `exit`.
    Field *goal = layout_find(scope->layout, "planner.goal");
    goal->choices = goal_names;
    goal->limit = (uint32_t)planner->goals.count;
    goal->flags = 0;
    layout_find(scope->layout, "planner.stopped")->flags = 0;
    layout_find(scope->layout, "planner.actions")->limit = (uint32_t)planner->actions.count;
}
