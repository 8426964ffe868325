// What the short answer of `why` says of a choice of goal and plan.
#include "mind/gist.h"
#include "mind/plan/thought.h"

// What is wanted but cannot be had tells more than what is merely outranked.
enum { NEAR_NO_PLAN = 50, NEAR_ACTION = 40, NEAR_MET = 30, NEAR_OUTRANKED = 20, MOST_GIVERS = 2 };

static Arena *arena_of(const Thought *thought) {
    return thought->mind->trace->arena;
}

static const char *name_of(const Thought *thought, Name name) {
    return names_text(thought->mind->names, name);
}

void gists_atom(Thought *thought, uint32_t atom, Grounds *grounds) {
    uint32_t index = thought->planner->domain.atoms.items[atom].fact;
    const PlannerFact *fact = &thought->planner->facts.items[index];
    Arena *arena = arena_of(thought);
    if (fact->sensed) {
        grounds_rerun(grounds, fact->sensed, thought->mind);
        return;
    }
    // Not through thought_fact, since to explain must not change what the think has cached.
    uint32_t value = fact->kept ? slot_read(fact->kept, thought->mind->row).symbol : fact->initial;
    const char *words = fact->symbol ? (value ? name_of(thought, value) : "none")
                        : value      ? "true"
                                     : "false";
    grounds_add(grounds, arena, fact,
                arena_printf(arena, "%s is %s", grounds_spoken(arena, fact->name), words));
}

// False if the action can be used.
static bool add_unusable(Thought *thought, const PlannerAction *action, Grounds *grounds) {
    Mind *mind = thought->mind;
    Tick rest = *planner_tick(thought, action->ready_offset) - mind->now;
    if (rest > 0) {
        grounds_add(grounds, arena_of(thought), NULL,
                    arena_printf(arena_of(thought),
                                 "it was tried lately, and rests for %.1f s more",
                                 (float)rest / mind->rate_hz));
        return true;
    }
    const Expr *check = thought_failed_check(thought, action);
    Name before = thought_bind(thought, action, action->value);
    if (check)
        grounds_rerun(grounds, check, mind);
    thought_bind(thought, action, before);
    return check != NULL;
}

static const uint64_t *givers_of(const Thought *thought, uint32_t atom) {
    const PlanDomain *domain = &thought->planner->domain;
    return domain->givers + (size_t)atom * domain->action_words;
}

// Says what stands in an action's way and, with `deeper`, why nothing can clear that. False if
// nothing does.
static bool add_obstacle(Thought *thought, const PlanSurvey *survey, uint32_t action, bool deeper,
                         Grounds *grounds);

// Why each way to an atom is closed.
static void add_ways(Thought *thought, const PlanSurvey *survey, uint32_t atom, bool deeper,
                     Grounds *grounds) {
    Arena *arena = arena_of(thought);
    for (uint32_t i = 0, told = 0; i < thought->planner->actions.count && told < MOST_GIVERS; i++) {
        Grounds own = {0};
        if (!plan_has(givers_of(thought, atom), i) ||
            !add_obstacle(thought, survey, i, deeper, &own))
            continue;
        told++;
        const char *name = name_of(thought, thought->planner->actions.items[i].name);
        grounds_add(grounds, arena, NULL,
                    arena_printf(arena, "'%s' is out (%s)", grounds_spoken(arena, name),
                                 grounds_words(&own, arena)));
    }
}

static bool add_obstacle(Thought *thought, const PlanSurvey *survey, uint32_t action, bool deeper,
                         Grounds *grounds) {
    if (add_unusable(thought, &thought->planner->actions.items[action], grounds))
        return true;
    PlanAtoms needs = thought->planner->domain.rules.items[action].needs;
    for (size_t i = 0; i < needs.count; i++) {
        uint32_t atom = needs.items[i];
        if (!plan_has(survey->asked, atom) || !plan_out_of_reach(survey, atom))
            continue;
        gists_atom(thought, atom, grounds);
        if (deeper)
            add_ways(thought, survey, atom, false, grounds);
        return true;
    }
    return false;
}

// Adds the actions of the best plan, as things now stand, to `best`, which may be NULL.
static void survey_goal(Thought *thought, const PlannerGoal *goal, PlanSurvey *survey,
                        uint64_t *best) {
    uint16_t actions[PLANNER_MAX_LENGTH];
    PlanResult result = thought_search(thought, goal, actions, survey);
    for (uint32_t i = 0; best && result.status == PLAN_FOUND && i < result.length; i++)
        plan_add(best, actions[i]);
}

static void add_no_plan(Thought *thought, const PlannerGoal *goal, Grounds *grounds) {
    PlanSurvey survey;
    survey_goal(thought, goal, &survey, NULL);
    for (size_t i = 0; i < goal->wants.count; i++)
        if (plan_out_of_reach(&survey, goal->wants.items[i]))
            add_ways(thought, &survey, goal->wants.items[i], false, grounds);
}

static bool has_givers(const Thought *thought, PlanAtoms atoms) {
    for (size_t i = 0; i < atoms.count; i++) {
        const uint64_t *givers = givers_of(thought, atoms.items[i]);
        if (plan_meet(givers, givers, thought->planner->domain.action_words))
            return true;
    }
    return false;
}

static void add_goal(Thought *thought, uint32_t index, float best) {
    const PlannerGoal *goal = &thought->planner->goals.items[index];
    Mind *mind = thought->mind;
    float relevance = thought->relevance[index];
    Gist gist = {GIST_RIVAL, name_of(thought, goal->name), goal->where};
    switch ((GoalVerdict)thought->verdicts[index]) {
    case GOAL_CHOSEN:
        gist.role = GIST_CHOSEN;
        gist.lead = GIST_GOAL;
        gist_because(mind, gist, goal->when);
        return;
    case GOAL_IRRELEVANT:
        gist.lead = GIST_INAPT;
        if (!goal->when || expr_holds(goal->when, mind))
            grounds_rerun(&gist.grounds, goal->relevance, mind);
        else
            grounds_rerun(&gist.grounds, goal->when, mind);
        gist.nearness = (float)gist.grounds.held;
        break;
    case GOAL_RESTING: gist.lead = "is resting after its last turn"; break;
    case GOAL_WAITS: gist.lead = "waits, since this step cannot be interrupted"; break;
    case GOAL_OUTRANKED:
        gist.lead = arena_printf(arena_of(thought),
                                 relevance < best ? "is outranked, %.3g to %.3g"
                                                  : "is not far enough ahead, %.3g to %.3g",
                                 relevance, best);
        grounds_rerun(&gist.grounds, goal->relevance, mind);
        gist.nearness = NEAR_OUTRANKED * maths_min(1, relevance / maths_max(best, 1e-6f));
        break;
    case GOAL_MET:
        gist.lead = "is met already";
        for (size_t i = 0; i < goal->wants.count; i++)
            gists_atom(thought, goal->wants.items[i], &gist.grounds);
        gist.nearness = NEAR_MET;
        break;
    case GOAL_EXCUSED:
        gist.lead = "waits, since this plan has to undo it";
        gist.nearness = NEAR_MET;
        break;
    case GOAL_NO_PLAN:
        gist.lead = "has no plan";
        add_no_plan(thought, goal, &gist.grounds);
        gist.nearness = has_givers(thought, goal->wants) ? NEAR_NO_PLAN : 0;
        if (!has_givers(thought, goal->wants))
            gist.lead = "has no plan, since none of its actions gives what that wants";
        break;
    }
    gist_add(mind, gist);
}

static bool gives_what_it_wants(const Thought *thought, uint32_t action, const PlannerGoal *goal) {
    const PlanDomain *domain = &thought->planner->domain;
    return plan_meet(plan_set(domain, action, PLAN_GIVES), goal->wanted, domain->words);
}

// Whether some other action might have given what this one lacks.
static bool has_way_round(const Thought *thought, const PlanSurvey *survey, uint32_t action) {
    PlanAtoms needs = thought->planner->domain.rules.items[action].needs;
    for (size_t i = 0; i < needs.count; i++)
        if (plan_has(survey->asked, needs.items[i]) && plan_out_of_reach(survey, needs.items[i]))
            return has_givers(thought, (PlanAtoms){.items = &needs.items[i], .count = 1});
    return false;
}

static void add_other_action(Thought *thought, const PlanSurvey *survey, uint32_t index,
                             const PlannerGoal *goal, float cost) {
    const PlannerAction *action = &thought->planner->actions.items[index];
    Arena *arena = arena_of(thought);
    Gist gist = {GIST_RIVAL, name_of(thought, action->name), action->where};
    if (!plan_has(survey->priced, index)) {
        gist.lead = arena_printf(arena, "gives nothing that its goal, '%s', is lacking",
                                 grounds_spoken(arena, name_of(thought, goal->name)));
    } else if (add_obstacle(thought, survey, index, true, &gist.grounds)) {
        gist.lead = "is out";
        // It is a near miss only if it would have been the cheaper way.
        bool cheaper = expr_run(action->cost, thought->mind).number < cost;
        if (cheaper && gives_what_it_wants(thought, index, goal))
            gist.nearness =
                has_way_round(thought, survey, index) ? NEAR_ACTION : NEAR_OUTRANKED / 4.0f;
    } else {
        gist.lead =
            arena_printf(arena, "costs %.3g, and leads to no plan cheaper than this, at %.3g",
                         survey->price[index], cost);
        gist.nearness = gives_what_it_wants(thought, index, goal) ? NEAR_OUTRANKED / 2.0f : 0;
    }
    gist_add(thought->mind, gist);
}

static void add_plan(Thought *thought, const PlannerGoal *goal, const GoalChoice *choice) {
    const PlannerState *state = thought->state;
    bool kept = !choice || choice->kept;
    const uint16_t *steps = kept ? state->actions : choice->actions;
    uint32_t first = kept ? state->step : 0, length = kept ? state->length : choice->length;
    uint64_t planned[PLAN_MAX_ACTIONS / 64] = {0};
    float cost = 0;
    for (uint32_t step = first; step < length; step++) {
        const PlannerAction *action = &thought->planner->actions.items[steps[step]];
        plan_add(planned, steps[step]);
        cost += kept ? state->costs[step] : thought->prices[steps[step]];
        Gist gist = {GIST_CHOSEN, name_of(thought, action->name), action->where,
                     step == first ? GIST_STEP : GIST_LATER};
        // A step is there for what it gives that is still lacking.
        PlanAtoms gives = thought->planner->domain.rules.items[steps[step]].gives;
        for (size_t i = 0; step == first && step + 1 < length && i < gives.count; i++) {
            PlanAtom atom = thought->planner->domain.atoms.items[gives.items[i]];
            if (thought_fact(thought, atom.fact) != atom.value && !gist.grounds.list.count)
                gists_atom(thought, gives.items[i], &gist.grounds);
        }
        gist_add(thought->mind, gist);
    }
    PlanSurvey survey;
    uint64_t best[PLAN_MAX_ACTIONS / 64] = {0};
    survey_goal(thought, goal, &survey, best);
    for (uint32_t i = 0; i < thought->planner->actions.count; i++) {
        const PlannerAction *action = &thought->planner->actions.items[i];
        if (plan_has(planned, i))
            continue;
        if (plan_has(best, i))
            gist_add(thought->mind,
                     (Gist){GIST_RIVAL, name_of(thought, action->name), action->where,
                            "would be in a plan made now, but it keeps a plan while that is sound",
                            .nearness = NEAR_ACTION});
        else
            add_other_action(thought, &survey, i, goal, cost);
    }
}

void gists_choice(Thought *thought, const GoalChoice *choice) {
    if (!gist_wanted(thought->mind))
        return;
    const Planner *planner = thought->planner;
    uint32_t chosen = choice ? choice->goal : thought->state->goal;
    // An earlier round's options are out of date, but not what ended in it.
    Gists *gists = thought->mind->gists;
    size_t kept = 0;
    for (size_t i = 0; i < gists->list.count; i++)
        if (gists->list.items[i].role == GIST_ENDED)
            gists->list.items[kept++] = gists->list.items[i];
    gists->list.count = kept;
    uint16_t order[PLANNER_MAX_GOALS];
    explain_order(thought, order);
    for (uint32_t i = 0; i < planner->goals.count; i++)
        add_goal(thought, order[i], chosen ? thought->relevance[chosen - 1] : 0);
    if (chosen)
        add_plan(thought, &planner->goals.items[chosen - 1], choice);
}
