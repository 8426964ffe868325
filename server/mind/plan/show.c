// A planner's structure, and one agent's goals and plan, for drawing.
#include "mind/plan/thought.h"

static void add_value(Doc *parent, const PlannerFact *fact, uint32_t value, const Names *names) {
    if (fact->symbol)
        doc_add_text(parent, fact->name, value ? names_text(names, value) : NULL);
    else
        doc_add_bool(parent, fact->name, value);
}

static void add_atoms(Doc *parent, const char *key, const Planner *planner, PlanAtoms atoms,
                      const Names *names) {
    Doc *map = doc_add_map(parent, key);
    for (size_t i = 0; i < atoms.count; i++) {
        PlanAtom atom = planner->domain.atoms.items[atoms.items[i]];
        add_value(map, &planner->facts.items[atom.fact], atom.value, names);
    }
}

static Doc *add_named(Doc *list, const char *name, Where where) {
    Doc *item = doc_add_map(list, NULL);
    doc_add_text(item, "name", name);
    doc_add_text(item, "file", where.file);
    doc_add_int(item, "line", where.line);
    return item;
}

// {facts: {NAME: expression}, goals: [{name, file, line, when, relevance, wants}],
// actions: [{name, file, line, cost, needs, gives, checks, does}]}
void planner_describe(const void *def, const Names *names, Doc *out) {
    const Planner *planner = def;
    Doc *facts = doc_add_map(out, "facts");
    for (size_t i = 0; i < planner->facts.count; i++) {
        const PlannerFact *fact = &planner->facts.items[i];
        doc_add_text(facts, fact->name, fact->sensed ? expr_text(fact->sensed) : NULL);
    }
    Doc *goals = doc_add_list(out, "goals");
    for (size_t i = 0; i < planner->goals.count; i++) {
        const PlannerGoal *goal = &planner->goals.items[i];
        Doc *item = add_named(goals, names_text(names, goal->name), goal->where);
        doc_add_text(item, "when", goal->when ? expr_text(goal->when) : NULL);
        doc_add_text(item, "relevance", expr_text(goal->relevance));
        add_atoms(item, "wants", planner, goal->wants, names);
    }
    Doc *actions = doc_add_list(out, "actions");
    for (size_t i = 0; i < planner->actions.count; i++) {
        const PlannerAction *action = &planner->actions.items[i];
        Doc *item = add_named(actions, names_text(names, action->name), action->where);
        doc_add_text(item, "cost", expr_text(action->cost));
        add_atoms(item, "needs", planner, planner->domain.rules.items[i].needs, names);
        add_atoms(item, "gives", planner, planner->domain.rules.items[i].gives, names);
        Doc *checks = doc_add_list(item, "checks"), *does = doc_add_list(item, "does");
        for (size_t c = 0; c < action->checks.count; c++)
            doc_add_text(checks, NULL, expr_text(action->checks.items[c]));
        for (size_t c = 0; c < action->calls.count; c++)
            doc_add_text(does, NULL, call_text(action->calls.items[c]));
    }
}

static const char *goal_status(const Thought *thought, uint32_t goal) {
    static const char *const names[] = {
        [GOAL_IRRELEVANT] = "irrelevant", [GOAL_RESTING] = "resting",
        [GOAL_OUTRANKED] = "outranked",   [GOAL_MET] = "met",
        [GOAL_EXCUSED] = "waits",         [GOAL_NO_PLAN] = "no_plan",
        [GOAL_CHOSEN] = "chosen",         [GOAL_WAITS] = "waits"};
    // Another brain may have taken over since.
    if (thought->verdicts[goal] == GOAL_CHOSEN && !planner_has_plan(thought->state))
        return names[GOAL_WAITS];
    return choose_was_too_close(thought, goal) ? "too_close" : names[thought->verdicts[goal]];
}

// {goal, step, cost, plan: [{name, cost}], goals: [{name, relevance, status}], facts}, with the
// goals as it last weighed them, most relevant first.
void planner_inspect(const void *def, Mind *mind, Doc *out) {
    const Planner *planner = def;
    Random random = *mind->random;
    bool rehearsing = mind->rehearsing;
    mind->rehearsing = true;
    Thought thought;
    thought_begin(&thought, planner, mind);
    const PlannerState *state = thought.state;
    bool planned = planner_has_plan(state);
    doc_add_text(out, "goal",
                 planned ? names_text(mind->names, planner->goals.items[state->goal - 1].name)
                         : NULL);
    doc_add_int(out, "step", planned ? state->step : 0);
    Doc *plan = doc_add_list(out, "plan");
    float cost = 0;
    for (uint32_t step = 0; planned && step < state->length; step++) {
        Doc *item = doc_add_map(plan, NULL);
        doc_add_text(item, "name",
                     names_text(mind->names, planner->actions.items[state->actions[step]].name));
        doc_add_float(item, "cost", state->costs[step]);
        cost += state->costs[step];
    }
    doc_add_float(out, "cost", cost);
    uint16_t order[PLANNER_MAX_GOALS];
    choose_recall(&thought);
    explain_order(&thought, order);
    Doc *goals = doc_add_list(out, "goals");
    for (size_t i = 0; i < planner->goals.count; i++) {
        Doc *item = doc_add_map(goals, NULL);
        doc_add_text(item, "name", names_text(mind->names, planner->goals.items[order[i]].name));
        doc_add_float(item, "relevance", thought.relevance[order[i]]);
        doc_add_text(item, "status", goal_status(&thought, order[i]));
    }
    Doc *facts = doc_add_map(out, "facts");
    for (uint32_t i = 0; i < planner->facts.count; i++)
        add_value(facts, &planner->facts.items[i], thought_fact(&thought, i), mind->names);
    *mind->random = random;
    mind->rehearsing = rehearsing;
}
