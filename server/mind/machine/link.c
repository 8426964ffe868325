// Prepares loaded machines to run: their state in the row, the names that they give expressions,
// and each state's own list of rules.
#include "base/sort.h"
#include "mind/machine/run.h"

static STATE_FIELDS(MachineRun, MACHINE_RUN_STATE, run_fields);
static STATE_FIELDS(MachineAction, MACHINE_ACTION_STATE, action_fields);
static STATE_FIELDS(MachineLevel, MACHINE_LEVEL_STATE, level_fields);

const MachineState *machine_landing(const MachineState *state) {
    while (state->start)
        state = state->start;
    return state;
}

bool machine_rule_covers(const MachineRule *rule, const MachineState *state) {
    for (size_t i = 0; i < rule->except.count; i++)
        if (machine_within(state, rule->except.items[i]))
            return false;
    return machine_within(state, rule->from);
}

bool machine_rule_is_met(const MachineRule *rule, const MachineState *state) {
    const MachineOption *option = &rule->options.items[0];
    if (rule->message || option->weight || !option->to)
        return false;
    if (option->to->depth == 0)
        return state->depth == 0;
    return option->to->depth > rule->from->depth && machine_within(state, option->to);
}

float machine_seconds_in(const MachineState *state, const Mind *mind) {
    Tick paused_at = machine_run(state->machine, mind->row)->paused_at;
    Tick entered_at = machine_levels(state->machine, mind->row)[state->depth].entered_at;
    return (float)((int64_t)(paused_at ? paused_at : mind->now) - entered_at) / mind->rate_hz;
}

static const MachineState *subject(const MachineState *state, const Mind *mind) {
    return state->depth ? state : machine_state(state->machine, mind->row);
}

static Status result_of(const MachineState *state, const Mind *mind) {
    return machine_levels(state->machine, mind->row)[subject(state, mind)->depth].result;
}

static Cell read_done(const void *state, Mind *mind) {
    return cell_bool(result_of(state, mind) != STATUS_RUNNING);
}

static Cell read_failed(const void *state, Mind *mind) {
    return cell_bool(result_of(state, mind) == STATUS_FAILURE);
}

static Cell read_time(const void *state, Mind *mind) {
    return cell_number(machine_seconds_in(subject(state, mind), mind));
}

static Cell read_state(const void *machine, Mind *mind) {
    return cell_symbol(machine_state(machine, mind->row)->name);
}

static Cell read_active(const void *data, Mind *mind) {
    const MachineState *state = data;
    return cell_bool(machine_within(machine_state(state->machine, mind->row), state));
}

void machine_add_readings(const MachineState *state, Scope *scope) {
    Arena *arena = scope->arena;
    const char *it = state->depth ? arena_printf(arena, "'%s'", grounds_spoken(arena, state->text))
                                  : "its state";
    const char *done = arena_printf(arena, "it has finished %s|it has not finished %s", it, it),
               *failed = arena_printf(arena, "%s has failed|%s has not failed", it, it),
               *seconds = arena_printf(arena, "it has been in %s for # s", it);
    scope_add_reading(scope, (Reading){"done", VALUE_BOOL, read_done, state, done});
    scope_add_reading(scope, (Reading){"failed", VALUE_BOOL, read_failed, state, failed});
    scope_add_reading(scope, (Reading){"time_in_state", VALUE_NUMBER, read_time, state, seconds});
}

void machine_lay_out(Machine *machine, Scope *scope) {
    Arena *arena = scope->arena;
    const char **choices = ARENA_NEW(arena, const char *, machine->states.count);
    machine->level_count = 1;
    for (size_t i = 1; i < machine->states.count; i++) {
        const MachineState *state = machine->states.items[i];
        choices[i - 1] = state->text;
        if (state->depth >= machine->level_count)
            machine->level_count = state->depth + 1u;
        const char *name = arena_printf(arena, "%s.%s", machine->text, state->text);
        scope_add_reading(
            scope,
            (Reading){name, VALUE_BOOL, read_active, state,
                      arena_printf(arena, "it is in the state '%s'|it is not in the state '%s'",
                                   state->text, state->text)});
    }
    const char *name = arena_printf(arena, "%s.state", machine->text);
    scope_add_reading(scope, (Reading){name, VALUE_SYMBOL, read_state, machine});

    Layout *layout = scope->layout;
    size_t first = layout->fields.count;
    const char *prefix = arena_printf(arena, "machine.%s", machine->text);
    machine->run = layout_embed(layout, prefix, run_fields(), 0);
    machine->action = layout_embed(layout, prefix, action_fields(), FIELD_EXACT);
    machine->levels = layout_embed_array(layout, prefix, level_fields(), machine->level_count, 0);
    for (size_t i = first; i < layout->fields.count; i++) {
        Field *field = &layout->fields.items[i];
        if (field->type == FIELD_choice) {
            field->choices = choices;
            field->limit = (uint32_t)machine->states.count - 1;
        }
    }
}

static bool is_more_urgent(const void *a, const void *b, const void *context) {
    (void)context;
    return (*(const MachineRule *const *)a)->priority > (*(const MachineRule *const *)b)->priority;
}

// Rules of equal priority stay in the order in which they were written.
static void insert_by_priority(Arena *arena, MachineRules *rules, const MachineRule *rule) {
    LIST_PUSH_IN(arena, *rules, rule);
    sort_insert(rules->items, rules->count - 1, rules->count, sizeof(const MachineRule *), &rule,
                is_more_urgent, NULL);
}

static void gather_rules(const Machine *machine, MachineState *state, Arena *arena) {
    for (size_t i = 0; i < machine->rules.count; i++) {
        const MachineRule *rule = machine->rules.items[i];
        if (machine_rule_covers(rule, state) && !machine_rule_is_met(rule, state))
            insert_by_priority(arena, rule->message ? &state->message_rules : &state->rules, rule);
    }
}

static void add_overlay(Machines *machines, const Slot *slot, Scope *scope) {
    for (size_t i = 0; i < machines->overlays.count; i++)
        if (machines->overlays.items[i].slot == slot)
            return;
    Layout *layout = scope->layout;
    MachineOverlay overlay = {.slot = slot, .usual = *slot};
    // A parameter's usual value follows an edit to its default, as the parameter itself would.
    overlay.usual.offset =
        layout_add(layout, (Field){.name = arena_printf(scope->arena, "usual.%s", slot->name),
                                   .type = value_field(slot->type),
                                   .flags = slot->parameter ? FIELD_TUNING : 0});
    slot_write(&overlay.usual, layout->defaults, slot_read(slot, layout->defaults));
    overlay.held =
        layout_add(layout, (Field){.name = arena_printf(scope->arena, "overlaid.%s", slot->name),
                                   .type = FIELD_flag});
    LIST_PUSH_IN(scope->arena, machines->overlays, overlay);
}

static bool moves_the_body(const Machine *machine) {
    for (size_t i = 0; i < machine->states.count; i++) {
        const MachineSteps *steps = &machine->states.items[i]->execute;
        for (size_t k = 0; k < steps->count; k++)
            if (steps->items[k].lasts)
                return true;
    }
    return false;
}

// The first inner machine that moves the body, or else the first inner one, or else the first.
static void choose_leader(Machines *machines) {
    Machine *leader = NULL;
    int best = -1;
    for (size_t i = 0; i < machines->machines.count; i++) {
        Machine *machine = machines->machines.items[i];
        int rank = machine->outer ? 0 : moves_the_body(machine) ? 2 : 1;
        if (rank > best) {
            best = rank;
            leader = machine;
        }
    }
    if (leader)
        leader->leads = true;
}

void machines_link(Machines *machines, Scope *scope) {
    for (size_t m = 0; m < machines->machines.count; m++) {
        Machine *machine = machines->machines.items[m];
        machine->passive = machine->outer && !moves_the_body(machine);
        for (size_t i = 0; i < machine->states.count; i++) {
            MachineState *state = machine->states.items[i];
            machine->passive = machine->passive && !state->takes_over;
            state->suspends =
                state->takes_over || (state->depth && state->path[state->depth - 1]->suspends);
            if (!state->start)
                gather_rules(machine, state, scope->arena);
            for (size_t k = 0; k < state->params.count; k++)
                add_overlay(machines, state->params.items[k].slot, scope);
        }
    }
    if (!scope->other_brains)
        choose_leader(machines);
}
