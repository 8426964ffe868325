// Finds the states that no run of transitions leads to.
#include "mind/machine/machine.h"

typedef struct {
    bool reached[MACHINE_MAX_STATES];
    const MachineState *found[MACHINE_MAX_STATES]; // the innermost ones, to go on from
    size_t count;
} ReachedStates;

static void arrive(ReachedStates *reach, const MachineState *target) {
    const MachineState *state = target ? machine_landing(target) : NULL;
    if (!state || reach->reached[state->index])
        return;
    for (size_t depth = 1; depth < state->depth; depth++)
        reach->reached[state->path[depth]->index] = true;
    reach->reached[state->index] = true;
    reach->found[reach->count++] = state;
}

static void follow_steps(ReachedStates *reach, const MachineSteps *steps) {
    for (size_t i = 0; i < steps->count; i++)
        if (steps->items[i].type == MACHINE_CHANGE)
            arrive(reach, steps->items[i].to);
}

static void follow_rules(ReachedStates *reach, const MachineRules *rules) {
    for (size_t i = 0; i < rules->count; i++) {
        const MachineRule *rule = rules->items[i];
        Cell value = {.truth = true};
        bool fixed = !rule->when || expr_constant(rule->when, &value);
        if (!value.truth)
            continue;
        follow_steps(reach, &rule->effects);
        for (size_t k = 0; k < rule->options.count; k++) {
            const MachineOption *option = &rule->options.items[k];
            if (!option->weight || !expr_constant(option->weight, &value) || value.number > 0)
                arrive(reach, option->to);
        }
        if (fixed && !rule->message && !rule->options.items[0].weight)
            return; // it always fires, so no later rule can
    }
}

static void follow(ReachedStates *reach, const MachineState *innermost) {
    follow_rules(reach, &innermost->rules);
    follow_rules(reach, &innermost->message_rules);
    for (size_t depth = 0; depth <= innermost->depth; depth++) {
        const MachineState *state = innermost->path[depth];
        follow_steps(reach, &state->enter);
        follow_steps(reach, &state->execute);
        follow_steps(reach, &state->exit);
        for (size_t i = 0; i < state->handlers.count; i++)
            follow_steps(reach, &state->handlers.items[i].steps);
    }
}

void machine_check_reach(const Machine *machine, Report *report) {
    ReachedStates reach = {0};
    for (size_t i = 0; i < machine->states.count; i++) {
        const MachineState *state = machine->states.items[i];
        if (state->depth == 0 || state->external || (machine->outer && state->depth == 1))
            arrive(&reach, state);
    }
    for (size_t i = 0; i < reach.count; i++)
        follow(&reach, reach.found[i]);
    for (size_t i = 1; i < machine->states.count; i++) {
        const MachineState *state = machine->states.items[i];
        bool parent_reached =
            state->depth == 1 || reach.reached[state->path[state->depth - 1]->index];
        if (!reach.reached[i] && parent_reached)
            report_warning(report, state->where,
                           "state '%s' of machine '%s' cannot be reached; if only a client sets "
                           "it, give it 'external: true'",
                           state->text, machine->text);
    }
}
