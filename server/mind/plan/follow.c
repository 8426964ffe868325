// Running a plan, and checking it against the world.
#include "mind/plan/thought.h"
#include "mind/trace.h"

#include <string.h>

static const PlannerAction *step_action(const Thought *thought, uint32_t step) {
    return &thought->planner->actions.items[thought->state->actions[step]];
}

static const char *name_of(const Thought *thought, Name name) {
    return names_text(thought->mind->names, name);
}

void follow_calls(Mind *mind, PlannerCalls calls) {
    for (size_t i = 0; i < calls.count; i++) {
        Ticket unused = 0;
        call_start(calls.items[i], mind, &unused);
    }
}

static void rest(Thought *thought, const PlannerAction *action, float seconds) {
    if (seconds > 0)
        *planner_tick(thought, action->ready_offset) = planner_after(thought->mind, seconds);
}

// Ends the step or the fallback that is under way, if any.
static void end_step(Thought *thought) {
    PlannerState *state = thought->state;
    if (state->ticket)
        thought->mind->host->halt(thought->mind, state->ticket);
    if (state->started && planner_has_plan(state)) {
        const PlannerAction *action = step_action(thought, state->step);
        rest(thought, action, action->cooldown_s);
        thought_forget(thought);
    }
    state->ticket = state->call = 0;
    state->started = false;
}

static void advance_to(Thought *thought, uint32_t step) {
    end_step(thought);
    thought->state->step = (uint8_t)step;
    if (step == thought->state->length)
        thought->ending = ENDED_DONE;
}

void follow_drop(Thought *thought, PlanEnding ending) {
    PlannerState *state = thought->state;
    if (planner_has_plan(state)) {
        thought->ending = ending;
        thought->ended_action = state->actions[state->step];
    }
    end_step(thought);
    state->step = state->length;
}

static void add_ending(Thought *thought, const PlannerAction *action, const char *lead,
                       const Expr *condition) {
    gist_because(thought->mind,
                 (Gist){GIST_ENDED, name_of(thought, action->name),
                        condition ? expr_where(condition) : action->where, lead},
                 condition);
}

// The atom is what the plan now lacks, or has gained.
static void add_ending_by_fact(Thought *thought, const PlannerAction *action, const char *lead,
                               uint32_t atom) {
    Gist gist = {GIST_ENDED, name_of(thought, action->name), action->where, lead};
    if (gist_wanted(thought->mind) && atom != PLAN_NO_ATOM)
        gists_atom(thought, atom, &gist.grounds);
    gist_add(thought->mind, gist);
}

static void succeed(Thought *thought) {
    const Planner *planner = thought->planner;
    add_ending(thought, step_action(thought, thought->state->step), "is done", NULL);
    PlanAtoms gives =
        planner->domain.rules.items[thought->state->actions[thought->state->step]].gives;
    for (size_t i = 0; i < gives.count; i++) {
        PlanAtom atom = planner->domain.atoms.items[gives.items[i]];
        const PlannerFact *fact = &planner->facts.items[atom.fact];
        if (fact->kept)
            slot_write(fact->kept, thought->mind->row,
                       fact->symbol ? (Cell){.symbol = atom.value} : (Cell){.truth = atom.value});
    }
    advance_to(thought, thought->state->step + 1u);
}

static int32_t latest_sound_step(Thought *thought, uint32_t *lacking);

// A step that fails because a fact it needed has changed is not to blame, and does not rest.
static void fail(Thought *thought) {
    Mind *mind = thought->mind;
    const PlannerAction *action = step_action(thought, thought->state->step);
    if (mind->trace)
        trace_line(mind, 0, TRACE_FAILED, action->where, "%s failed: %s",
                   name_of(thought, action->name), mind_failure(mind));
    gist_failure(mind, name_of(thought, action->name), action->where);
    thought_forget(thought);
    uint32_t lacking;
    bool blameless = latest_sound_step(thought, &lacking) < 0;
    thought->state->started = false; // so that it rests for its retry time, and not its cooldown
    follow_drop(thought, blameless ? ENDED_BROKEN : ENDED_FAILED);
    if (blameless)
        return;
    rest(thought, action, maths_max(action->retry_s, 1 / mind->rate_hz));
    follow_calls(mind, action->on_failure);
    thought_forget(thought);
}

// Takes in how the current call ended. True if the step, or the fallback, ended with it.
static bool end_call(Thought *thought, Status status) {
    PlannerState *state = thought->state;
    bool planned = planner_has_plan(state);
    const PlannerAction *action =
        planned ? step_action(thought, state->step) : &thought->planner->fallback;
    state->ticket = 0;
    if (status == STATUS_SUCCESS && ++state->call < action->calls.count)
        return false;
    if (!planned)
        end_step(thought);
    else if (status == STATUS_SUCCESS)
        succeed(thought);
    else
        fail(thought);
    return true;
}

void follow_poll(Thought *thought) {
    if (!thought->state->ticket)
        return;
    Status status = mind_poll(thought->mind, thought->state->ticket);
    if (status != STATUS_RUNNING)
        end_call(thought, status);
}

bool follow_committed(const Thought *thought) {
    const PlannerState *state = thought->state;
    return planner_has_plan(state) && state->started &&
           !step_action(thought, state->step)->interruptible;
}

// An imagined fact is whatever the latest finished step made it.
static bool holds_now(Thought *thought, uint32_t index) {
    const PlanDomain *domain = &thought->planner->domain;
    PlanAtom atom = domain->atoms.items[index];
    const PlannerFact *fact = &thought->planner->facts.items[atom.fact];
    for (uint32_t step = thought->state->step; !fact->sensed && !fact->kept && step-- > 0;) {
        if (plan_has(plan_set(domain, thought->state->actions[step], PLAN_GIVES), index))
            return true;
        if (plan_has(plan_set(domain, thought->state->actions[step], PLAN_UNDOES), index))
            return false;
    }
    return thought_fact(thought, atom.fact) == atom.value;
}

// PLAN_NO_ATOM if they all hold.
static uint32_t first_lacking(Thought *thought, const uint64_t *atoms) {
    for (uint32_t w = 0; w < thought->planner->domain.words; w++) {
        for (uint64_t left = atoms[w]; left;) {
            uint32_t atom = plan_take(&left, w);
            if (!holds_now(thought, atom))
                return atom;
        }
    }
    return PLAN_NO_ATOM;
}

// The latest step from which the rest of the plan reaches the goal, as the world now stands; or
// -1, with what the current step lacks.
static int32_t latest_sound_step(Thought *thought, uint32_t *lacking) {
    const PlanDomain *domain = &thought->planner->domain;
    const PlannerState *state = thought->state;
    uint64_t needed[PLAN_MAX_WORDS];
    memcpy(needed, thought->planner->goals.items[state->goal - 1].wanted,
           domain->words * sizeof *needed);
    for (int32_t step = state->length;; step--) {
        *lacking = first_lacking(thought, needed);
        if (*lacking == PLAN_NO_ATOM)
            return step;
        if (step == state->step)
            return -1;
        uint32_t action = state->actions[step - 1];
        const uint64_t *needs = plan_set(domain, action, PLAN_NEEDS);
        const uint64_t *gives = plan_set(domain, action, PLAN_GIVES);
        const uint64_t *undoes = plan_set(domain, action, PLAN_UNDOES);
        // A step under way may already have used up what it needed.
        bool under_way = state->started && step - 1 == state->step;
        for (uint32_t w = 0; w < domain->words; w++)
            needed[w] = (needed[w] & ~gives[w]) | (needs[w] & ~(under_way ? undoes[w] : 0));
    }
}

// While a step runs, its `while` must hold. Between steps, the checks of all that are left must.
static bool context_holds(Thought *thought) {
    const PlannerState *state = thought->state;
    if (state->started) {
        const PlannerAction *action = step_action(thought, state->step);
        if (!action->during || expr_run(action->during, thought->mind).truth)
            return true;
        trace_line(thought->mind, 0, TRACE_FAILED, expr_where(action->during),
                   "plan dropped: %s runs only while %s", name_of(thought, action->name),
                   expr_text(action->during));
        add_ending(thought, action, "could not go on", action->during);
        return false;
    }
    for (uint32_t step = state->step; step < state->length; step++) {
        const PlannerAction *action = step_action(thought, step);
        const Expr *check = thought_failed_check(thought, action);
        if (check) {
            trace_line(thought->mind, 0, TRACE_FAILED, expr_where(check),
                       "plan dropped: %s no longer passes its check, %s",
                       name_of(thought, action->name), expr_text(check));
            add_ending(thought, action, "is no longer possible", check);
            return false;
        }
    }
    return true;
}

void follow_check(Thought *thought) {
    const PlannerState *state = thought->state;
    Mind *mind = thought->mind;
    if (!planner_has_plan(state))
        return;
    uint32_t lacking;
    int32_t sound = latest_sound_step(thought, &lacking);
    if (sound < 0 && mind->trace)
        trace_line(mind, 0, TRACE_FAILED, step_action(thought, state->step)->where,
                   "plan dropped: it counted on %s",
                   explain_atom(thought->planner, mind->names, lacking, mind->trace->arena));
    if (sound < 0)
        add_ending_by_fact(thought, step_action(thought, state->step), "could not go on", lacking);
    for (int32_t step = state->step; step < sound; step++) {
        const PlannerAction *action = step_action(thought, (uint32_t)step);
        PlanAtoms gives = thought->planner->domain.rules.items[state->actions[step]].gives;
        add_ending_by_fact(thought, action, "is no longer needed",
                           gives.count ? gives.items[0] : PLAN_NO_ATOM);
        trace_line(mind, 0, TRACE_NOTE, action->where, "%s is no longer needed",
                   name_of(thought, action->name));
    }
    if (sound > state->step)
        advance_to(thought, (uint32_t)sound);
    if (sound < 0 || !context_holds(thought))
        follow_drop(thought, ENDED_BROKEN);
}

void follow_leave_goal(Thought *thought) {
    PlannerState *state = thought->state;
    follow_drop(thought, ENDED_OUTRANKED);
    if (!state->goal)
        return;
    const PlannerGoal *goal = &thought->planner->goals.items[state->goal - 1];
    state->goal = 0;
    if (goal->cooldown_s > 0)
        *planner_tick(thought, goal->ready_offset) = planner_after(thought->mind, goal->cooldown_s);
    follow_calls(thought->mind, goal->exit);
}

static void announce(Thought *thought, const PlannerGoal *goal) {
    const PlannerState *state = thought->state;
    Doc *event = thought->mind->host->emit(thought->mind, "plan");
    doc_add_text(event, "goal", name_of(thought, goal->name));
    Doc *actions = doc_add_list(event, "actions");
    float cost = 0;
    for (uint32_t step = 0; step < state->length; step++) {
        doc_add_text(actions, NULL, name_of(thought, step_action(thought, step)->name));
        cost += state->costs[step];
    }
    doc_add_float(event, "cost", cost);
    static const char *const endings[] = {[ENDED_DONE] = "done",
                                          [ENDED_FAILED] = "failed",
                                          [ENDED_BROKEN] = "broken",
                                          [ENDED_OUTRANKED] = "outranked"};
    if (thought->ending != ENDED_NOT)
        doc_add_text(event, "previous", endings[thought->ending]);
    if (thought->ending > ENDED_DONE)
        doc_add_text(event, "during",
                     name_of(thought, thought->planner->actions.items[thought->ended_action].name));
}

// A more relevant goal that is met, and that this plan must undo, waits until the plan is over.
// Otherwise the two would take turns for ever.
static void excuse_undone_goals(Thought *thought, const GoalChoice *choice) {
    const Planner *planner = thought->planner;
    uint64_t *excused = (uint64_t *)(thought->mind->row + planner->excused_offset);
    memset(excused, 0, (planner->goals.count + 63) / 64 * sizeof *excused);
    for (uint32_t goal = 0; goal < planner->goals.count; goal++)
        for (uint32_t step = 0; thought->verdicts[goal] == GOAL_MET && step < choice->length;
             step++)
            if (plan_meet(plan_set(&planner->domain, choice->actions[step], PLAN_UNDOES),
                          planner->goals.items[goal].wanted, planner->domain.words))
                plan_add(excused, goal);
}

static void fall_back(Thought *thought) {
    const Planner *planner = thought->planner;
    if (thought->state->falling_back)
        return;
    follow_leave_goal(thought);
    thought->state->falling_back = true;
    thought->mind->host->decide(thought->mind, planner->fallback.name, planner->fallback_reason,
                                planner->fallback.rule);
}

void follow_adopt(Thought *thought, const GoalChoice *choice) {
    PlannerState *state = thought->state;
    if (!choice->goal) {
        fall_back(thought);
        return;
    }
    const PlannerGoal *goal = &thought->planner->goals.items[choice->goal - 1];
    bool same_goal = state->goal == choice->goal;
    bool repeat = same_goal && state->length == choice->length &&
                  !memcmp(state->actions, choice->actions, choice->length * sizeof *state->actions);
    if (!same_goal)
        follow_leave_goal(thought);
    state->falling_back = false;
    state->goal = (uint16_t)choice->goal;
    state->length = (uint8_t)choice->length;
    state->step = 0;
    for (uint32_t step = 0; step < choice->length; step++) {
        state->actions[step] = choice->actions[step];
        state->costs[step] = thought->prices[choice->actions[step]];
    }
    state->held = thought->relevance[choice->goal - 1];
    state->held_until = planner_after(thought->mind, goal->hold_s);
    excuse_undone_goals(thought, choice);
    if (!repeat)
        announce(thought, goal);
    if (!same_goal)
        follow_calls(thought->mind, goal->enter);
}

bool follow_run(Thought *thought) {
    PlannerState *state = thought->state;
    Mind *mind = thought->mind;
    if (state->ticket)
        return false;
    bool planned = planner_has_plan(state);
    const PlannerAction *action =
        planned ? step_action(thought, state->step) : &thought->planner->fallback;
    if (planned && !state->started) {
        thought_bind(thought, action, action->value);
        mind->host->decide(mind, action->name,
                           thought->planner->goals.items[state->goal - 1].reason, action->rule);
    }
    state->started = true;
    Status status;
    do {
        status = state->call < action->calls.count
                     ? call_start(action->calls.items[state->call], mind, &state->ticket)
                     : STATUS_SUCCESS;
    } while (status != STATUS_RUNNING && !end_call(thought, status));
    return planned && status != STATUS_RUNNING;
}
