// Machines as plain data, for drawing. docs/state-machines.md lists the fields.
#include "mind/machine/run.h"

static const char *state_text(const MachineState *state) {
    return state && state->depth ? state->text : NULL;
}

static void add_where(Doc *out, Where where) {
    doc_add_text(out, "file", where.file);
    doc_add_int(out, "line", where.line);
}

static void add_steps(Doc *out, const char *key, const MachineSteps *steps) {
    if (!steps->count)
        return;
    Doc *list = doc_add_list(out, key);
    for (size_t i = 0; i < steps->count; i++) {
        const MachineStep *step = &steps->items[i];
        int indent = 0;
        for (size_t k = 0; k < i; k++)
            indent += steps->items[k].skip_to > i ? 2 : 0;
        if (step->type == MACHINE_SKIP)
            doc_add_printf(list, NULL, "%*selse", indent - 2, "");
        else if (step->type == MACHINE_IF)
            doc_add_printf(list, NULL, "%*sif %s", indent, "", expr_text(step->condition));
        else if (step->type == MACHINE_CHANGE)
            doc_add_printf(list, NULL, "%*schange to %s", indent, "",
                           machine_target_text(step->to));
        else
            doc_add_printf(list, NULL, "%*s%s%s%s", indent, "", call_text(step->call),
                           step->condition ? " until " : "",
                           step->condition ? expr_text(step->condition) : "");
    }
}

static void add_state(Doc *states, const MachineState *state, const Names *names) {
    Doc *out = doc_add_map(states, NULL);
    doc_add_text(out, "name", state->text);
    doc_add_text(out, "parent", state_text(state->path[state->depth - 1]));
    doc_add_text(out, "start", state_text(state->start));
    doc_add_bool(out, "takes_over", state->takes_over);
    doc_add_bool(out, "repeat", state->repeat);
    add_steps(out, "enter", &state->enter);
    add_steps(out, "execute", &state->execute);
    add_steps(out, "exit", &state->exit);
    Doc *handlers = doc_add_map(out, "on_message"), *params = doc_add_map(out, "params");
    for (size_t i = 0; i < state->handlers.count; i++)
        add_steps(handlers,
                  arena_text(out->arena, names_text(names, state->handlers.items[i].message)),
                  &state->handlers.items[i].steps);
    for (size_t i = 0; i < state->params.count; i++)
        doc_add_text(params, arena_text(out->arena, state->params.items[i].slot->name),
                     expr_text(state->params.items[i].value));
    add_where(out, state->where);
}

static Doc *add_transition(Doc *list, const MachineState *from, const MachineState *to,
                           const MachineCause *cause, const Names *names) {
    Doc *out = doc_add_map(list, NULL);
    doc_add_text(out, "from", state_text(from));
    doc_add_text(out, "to", machine_target_text(to));
    doc_add_text(out, "reason", names_text(names, cause->reason));
    doc_add_text(out, "rule", names_text(names, cause->rule));
    add_where(out, cause->where);
    return out;
}

static void add_changes(Doc *list, const MachineState *from, const MachineSteps *steps,
                        const Names *names) {
    for (size_t i = 0; i < steps->count; i++)
        if (steps->items[i].type == MACHINE_CHANGE)
            add_transition(list, from, steps->items[i].to, &steps->items[i].cause, names);
}

static void add_rule(Doc *list, const MachineRule *rule, const Names *names) {
    for (size_t i = 0; i < rule->options.count; i++) {
        const MachineOption *option = &rule->options.items[i];
        Doc *out = add_transition(list, rule->from, option->to, &rule->cause, names);
        doc_add_text(out, "name", rule->name);
        if (rule->when)
            doc_add_text(out, "when", expr_text(rule->when));
        if (rule->message)
            doc_add_text(out, "message", names_text(names, rule->message));
        if (option->weight)
            doc_add_text(out, "weight", expr_text(option->weight));
        Doc *except = rule->except.count ? doc_add_list(out, "except") : NULL;
        for (size_t k = 0; k < rule->except.count; k++)
            doc_add_text(except, NULL, rule->except.items[k]->text);
        add_changes(list, option->to, &rule->effects, names);
    }
}

static void add_machine(Doc *out, const Machine *machine, const Names *names) {
    doc_add_text(out, "name", machine->text);
    doc_add_bool(out, "outer", machine->outer);
    doc_add_text(out, "start", state_text(machine->states.items[0]->start));
    Doc *states = doc_add_list(out, "states"), *transitions = doc_add_list(out, "transitions");
    for (size_t i = 0; i < machine->rules.count; i++)
        add_rule(transitions, machine->rules.items[i], names);
    for (size_t i = 0; i < machine->states.count; i++) {
        const MachineState *state = machine->states.items[i];
        if (state->depth)
            add_state(states, state, names);
        add_changes(transitions, state, &state->enter, names);
        add_changes(transitions, state, &state->execute, names);
        add_changes(transitions, state, &state->exit, names);
        for (size_t k = 0; k < state->handlers.count; k++)
            add_changes(transitions, state, &state->handlers.items[k].steps, names);
    }
}

void machines_describe(const void *def, const Names *names, Doc *out) {
    const Machines *all = def;
    Doc *list = doc_add_list(out, "machines");
    for (size_t i = 0; i < all->machines.count; i++)
        add_machine(doc_add_map(list, NULL), all->machines.items[i], names);
}

static void inspect_machine(Doc *out, const Machine *machine, Mind *mind) {
    const MachineState *state = machine_state(machine, mind->row);
    const MachineRun *run = machine_run(machine, mind->row);
    Status result = machine_levels(machine, mind->row)[state->depth].result;
    size_t step = machine_action(machine, mind->row)->step;
    doc_add_text(out, "name", machine->text);
    doc_add_text(out, "state", state_text(state));
    Doc *path = doc_add_list(out, "path");
    for (size_t depth = 1; depth <= state->depth; depth++)
        doc_add_text(path, NULL, state->path[depth]->text);
    doc_add_float(out, "seconds",
                  run->phase == PHASE_RUNNING ? machine_seconds_in(state, mind) : 0);
    doc_add_bool(out, "paused", run->paused_at != 0);
    doc_add_bool(out, "done", result != STATUS_RUNNING);
    doc_add_bool(out, "failed", result == STATUS_FAILURE);
    if (result == STATUS_RUNNING && step < state->execute.count)
        doc_add_int(out, "step", (int64_t)step);
    if (!run->last_reason)
        return;
    Doc *last = doc_add_map(out, "last");
    doc_add_text(last, "from", state_text(machine->states.items[run->last_from]));
    doc_add_text(last, "to", state_text(state));
    doc_add_text(last, "reason", names_text(mind->names, run->last_reason));
    doc_add_text(last, "rule", names_text(mind->names, run->last_rule));
}

void machines_inspect(const void *def, Mind *mind, Doc *out) {
    const Machines *all = def;
    Doc *list = doc_add_list(out, "machines");
    for (size_t i = 0; i < all->machines.count; i++)
        inspect_machine(doc_add_map(list, NULL), all->machines.items[i], mind);
}
