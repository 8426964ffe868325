#include "mind/plan/thought.h"

#include <string.h>

// A search's nodes live on the stack: about 4,000 of them, in a domain of 128 boolean facts.
enum { SEARCH_BYTES = 320 << 10 };

void thought_begin(Thought *thought, const Planner *planner, Mind *mind) {
    memset(thought, 0, offsetof(Thought, facts));
    thought->planner = planner;
    thought->mind = mind;
    thought->state = (PlannerState *)(mind->row + planner->state_offset);
}

void thought_forget(Thought *thought) {
    memset(thought->known_facts, 0, sizeof thought->known_facts);
    memset(thought->known_prices, 0, sizeof thought->known_prices);
}

uint32_t thought_fact(Thought *thought, uint32_t index) {
    const PlannerFact *fact = &thought->planner->facts.items[index];
    if (!fact->sensed && !fact->kept)
        return fact->initial;
    if (!plan_has(thought->known_facts, index)) {
        Cell value = fact->sensed ? expr_run(fact->sensed, thought->mind)
                                  : slot_read(fact->kept, thought->mind->row);
        thought->facts[index] = fact->symbol ? value.symbol : value.truth;
        plan_add(thought->known_facts, index);
    }
    return thought->facts[index];
}

uint32_t thought_facts_hash(Thought *thought) {
    uint32_t hash = 2166136261u;
    for (uint32_t i = 0; i < thought->planner->facts.count; i++)
        hash = (hash ^ thought_fact(thought, i)) * 16777619u;
    return hash;
}

static bool holds(void *context, uint32_t index) {
    Thought *thought = context;
    PlanAtom atom = thought->planner->domain.atoms.items[index];
    return thought_fact(thought, atom.fact) == atom.value;
}

bool thought_met(Thought *thought, const PlannerGoal *goal) {
    for (size_t i = 0; i < goal->wants.count; i++)
        if (!holds(thought, goal->wants.items[i]))
            return false;
    return true;
}

Name thought_bind(Thought *thought, const PlannerAction *action, Name value) {
    if (!action->variable)
        return NAME_NONE;
    Name before = slot_read(action->variable, thought->mind->row).symbol;
    slot_write(action->variable, thought->mind->row, (Cell){.symbol = value});
    return before;
}

const Expr *thought_failed_check(Thought *thought, const PlannerAction *action) {
    const Expr *failed = NULL;
    Name before = thought_bind(thought, action, action->value);
    for (size_t i = 0; !failed && i < action->checks.count; i++)
        if (!expr_run(action->checks.items[i], thought->mind).truth)
            failed = action->checks.items[i];
    thought_bind(thought, action, before);
    return failed;
}

// Negative if the action cannot be used now.
static float work_out_price(Thought *thought, const PlannerAction *action) {
    if (thought->mind->now < *planner_tick(thought, action->ready_offset) ||
        thought_failed_check(thought, action))
        return -1;
    Name before = thought_bind(thought, action, action->value);
    float cost = expr_run(action->cost, thought->mind).number;
    thought_bind(thought, action, before);
    return maths_max(cost, 0);
}

double thought_price(Thought *thought, uint32_t action) {
    if (!plan_has(thought->known_prices, action)) {
        thought->prices[action] = work_out_price(thought, &thought->planner->actions.items[action]);
        plan_add(thought->known_prices, action);
    }
    return thought->prices[action] < 0 ? PLAN_NEVER : thought->prices[action];
}

static double price(void *context, uint32_t action) {
    return thought_price(context, action);
}

PlanResult thought_search(Thought *thought, const PlannerGoal *goal, uint16_t *actions,
                          PlanSurvey *survey) {
    _Alignas(double) unsigned char memory[SEARCH_BYTES];
    PlanProblem problem = {&thought->planner->domain, goal->wanted, holds, price, thought};
    PlanRoom room = {memory, sizeof memory, thought->planner->max_steps, actions,
                     PLANNER_MAX_LENGTH};
    return plan_search(&problem, &room, survey);
}
