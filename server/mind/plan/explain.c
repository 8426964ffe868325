// A choice of goal, in a designer's words. Expressions are run again here, on a copy of the agent's
// random stream.
#include "base/sort.h"
#include "mind/plan/thought.h"
#include "mind/trace.h"

enum { MAX_DEPTH = 8 };

const char *explain_atom(const Planner *planner, const Names *names, uint32_t index, Arena *arena) {
    PlanAtom atom = planner->domain.atoms.items[index];
    const PlannerFact *fact = &planner->facts.items[atom.fact];
    if (fact->symbol)
        return arena_printf(arena, "%s is %s", fact->name,
                            atom.value ? names_text(names, atom.value) : "none");
    return atom.value ? fact->name : arena_printf(arena, "not %s", fact->name);
}

static const char *atom_words(const Thought *thought, uint32_t atom) {
    return explain_atom(thought->planner, thought->mind->names, atom, thought->mind->trace->arena);
}

// "TEXT (VALUES)"
static const char *expr_words(Mind *mind, const Expr *expr) {
    const char *values = NULL;
    expr_run_explained(expr, mind, mind->trace->arena, &values);
    if (!values || !*values)
        return expr_text(expr);
    return arena_printf(mind->trace->arena, "%s (%s)", expr_text(expr), values);
}

static float seconds_until(const Thought *thought, uint32_t offset) {
    return (float)(*planner_tick(thought, offset) - thought->mind->now) / thought->mind->rate_hz;
}

static void explain_unusable(Thought *thought, const PlannerAction *action, int depth) {
    Mind *mind = thought->mind;
    const char *name = names_text(mind->names, action->name);
    float rest_s = seconds_until(thought, action->ready_offset);
    const Expr *check = rest_s > 0 ? NULL : thought_failed_check(thought, action);
    if (check) {
        Name before = thought_bind(thought, action, action->value);
        trace_line(mind, depth, TRACE_FAILED, expr_where(check), "%s fails its check: %s", name,
                   expr_words(mind, check));
        thought_bind(thought, action, before);
    } else if (rest_s > 0) {
        trace_line(mind, depth, TRACE_FAILED, action->where,
                   "%s ran or failed lately, and rests for another %.1f s", name, rest_s);
    } else {
        trace_line(mind, depth, TRACE_FAILED, action->where, "%s fails a random check", name);
    }
}

// Says why nothing brings an atom about. `told` has the atoms that were explained already.
static void explain_lack(Thought *thought, const PlanSurvey *survey, uint32_t atom,
                         const char *subject, Where where, int depth, uint64_t *told) {
    const Planner *planner = thought->planner;
    const PlanDomain *domain = &planner->domain;
    Mind *mind = thought->mind;
    const uint64_t *givers = domain->givers + (size_t)atom * domain->action_words;
    const Expr *sensed = planner->facts.items[domain->atoms.items[atom].fact].sensed;
    trace_line(mind, depth, TRACE_FAILED, where, "%s %s%s%s%s", subject, atom_words(thought, atom),
               plan_meet(givers, givers, domain->action_words) ? "" : ", which no action gives",
               sensed ? "; the fact is " : "", sensed ? expr_words(mind, sensed) : "");
    if (plan_has(told, atom) || depth >= MAX_DEPTH)
        return;
    plan_add(told, atom);
    for (uint32_t i = 0; i < planner->actions.count; i++) {
        const PlannerAction *action = &planner->actions.items[i];
        if (!plan_has(givers, i))
            continue;
        if (survey->price[i] == PLAN_NEVER) {
            explain_unusable(thought, action, depth + 1);
            continue;
        }
        PlanAtoms needs = domain->rules.items[i].needs;
        const char *needer =
            arena_printf(mind->trace->arena, "%s needs", names_text(mind->names, action->name));
        for (size_t n = 0; n < needs.count; n++)
            if (plan_out_of_reach(survey, needs.items[n]))
                explain_lack(thought, survey, needs.items[n], needer, action->where, depth + 1,
                             told);
    }
}

static void explain_no_plan(Thought *thought, const PlannerGoal *goal) {
    static const char *const causes[] = {
        [PLAN_FOUND] = "a plan has only now become possible; it will look again shortly",
        [PLAN_IMPOSSIBLE] = "every way to one thing that it needs undoes another",
        [PLAN_GAVE_UP] = "the search gave up: see max_steps",
        [PLAN_TOO_LONG] = "the cheapest plan has too many steps"};
    PlanSurvey survey;
    uint16_t actions[PLANNER_MAX_LENGTH];
    uint64_t told[PLAN_MAX_WORDS] = {0};
    PlanStatus status = thought_search(thought, goal, actions, &survey).status;
    bool explained = false;
    for (size_t i = 0; i < goal->wants.count; i++) {
        if (plan_out_of_reach(&survey, goal->wants.items[i])) {
            explain_lack(thought, &survey, goal->wants.items[i], "it wants", goal->where, 1, told);
            explained = true;
        }
    }
    if (!explained)
        trace_line(thought->mind, 1, TRACE_FAILED, goal->where, "%s", causes[status]);
}

static void explain_plan(Thought *thought, const GoalChoice *choice) {
    const PlannerState *state = thought->state;
    bool kept = !choice || choice->kept;
    uint32_t length = kept ? state->length : choice->length, current = kept ? state->step : 0;
    float total = 0;
    for (uint32_t step = 0; step < length; step++)
        total += kept ? state->costs[step] : thought->prices[choice->actions[step]];
    trace_line(thought->mind, 1, TRACE_NOTE, (Where){0}, "%s plan costs %.3g",
               kept ? "its" : "its new", total);
    for (uint32_t step = 0; step < length; step++) {
        uint32_t index = kept ? state->actions[step] : choice->actions[step];
        const PlannerAction *action = &thought->planner->actions.items[index];
        TraceVerdict verdict = step < current    ? TRACE_HELD
                               : step == current ? TRACE_CHOSEN
                                                 : TRACE_NOTE;
        trace_line(thought->mind, 2, verdict, action->where, "%u. %s, cost %.3g%s", step + 1,
                   names_text(thought->mind->names, action->name),
                   kept ? state->costs[step] : thought->prices[index],
                   step == current && !choice ? ", which cannot be interrupted" : "");
    }
}

static void explain_goal(Thought *thought, uint32_t index, const GoalChoice *choice,
                         float live_relevance) {
    static const char *const verdicts[] = {[GOAL_IRRELEVANT] = "does not apply",
                                           [GOAL_RESTING] = "resting after its last turn",
                                           [GOAL_OUTRANKED] = "outranked",
                                           [GOAL_MET] = "already met",
                                           [GOAL_EXCUSED] = "waits, as the current plan undoes it",
                                           [GOAL_NO_PLAN] = "no plan",
                                           [GOAL_CHOSEN] = "chosen",
                                           [GOAL_WAITS] = "waits"};
    const PlannerGoal *goal = &thought->planner->goals.items[index];
    Mind *mind = thought->mind;
    GoalVerdict verdict = thought->verdicts[index];
    Cell constant;
    // Goals that wait were not weighed in this think, so their conditions would mislead.
    const char *basis = choice && goal->when ? expr_words(mind, goal->when) : "";
    if (choice && !expr_constant(goal->relevance, &constant))
        basis = arena_printf(mind->trace->arena, "%s%srelevance is %s", basis, *basis ? "; " : "",
                             expr_words(mind, goal->relevance));
    trace_line(mind, 0, verdict == GOAL_CHOSEN ? TRACE_CHOSEN : TRACE_REJECTED, goal->where,
               "goal %s, relevance %.3g: %s%s%s", names_text(mind->names, goal->name),
               thought->relevance[index],
               choose_was_too_close(thought, index) ? "too close to take over" : verdicts[verdict],
               choice && goal->when ? "; when "
               : *basis             ? "; "
                                    : "",
               basis);
    if (verdict == GOAL_NO_PLAN)
        explain_no_plan(thought, goal);
    if (verdict != GOAL_CHOSEN)
        return;
    if (choice && choice->kept && thought->state->held > live_relevance)
        trace_line(mind, 1, TRACE_NOTE, goal->where, "held for a moment at its recent %.3g",
                   thought->state->held);
    explain_plan(thought, choice);
}

static bool is_more_relevant(const void *a, const void *b, const void *context) {
    const Thought *thought = context;
    return thought->relevance[*(const uint16_t *)a] > thought->relevance[*(const uint16_t *)b];
}

void explain_order(const Thought *thought, uint16_t order[PLANNER_MAX_GOALS]) {
    for (uint32_t i = 0; i < thought->planner->goals.count; i++)
        order[i] = (uint16_t)i;
    SORT(order, thought->planner->goals.count, is_more_relevant, thought);
}

// Works on a copy of the thought, so that the real one learns nothing from it.
__attribute__((noinline)) static void explain_copy(Thought thought, const GoalChoice *choice) {
    Random random = *thought.mind->random;
    thought.mind->rehearsing = true;
    float live_relevance = choice && choice->goal ? thought.relevance[choice->goal - 1] : 0;
    choose_recall(&thought);
    uint16_t order[PLANNER_MAX_GOALS] = {0};
    explain_order(&thought, order);
    for (uint32_t i = 0; i < thought.planner->goals.count; i++)
        explain_goal(&thought, order[i], choice, live_relevance);
    if (choice && !choice->goal)
        trace_line(thought.mind, 0, TRACE_CHOSEN, thought.planner->fallback.where,
                   "no goal has a plan, so it falls back");
    gists_choice(&thought, choice);
    *thought.mind->random = random;
    thought.mind->rehearsing = false;
}

void explain_choice(Thought *thought, const GoalChoice *choice) {
    if (thought->mind->trace)
        explain_copy(*thought, choice);
}
