// A kind's `machines`. Every machine's states are named first, so that any may speak of any other.
#include "load/machine/machine.h"

#include "base/text.h"

typedef struct {
    const Doc *states, *transitions, *enter, *execute, *exit, *on_message, *params;
    const char *start;
    bool repeat, takes_over, external, outer;
} StateKeys;

enum { STATE_KEY_COUNT = 12 };
static const Key state_keys[STATE_KEY_COUNT];

#define SHARED_KEYS(sort) \
    KEY(StateKeys, states, "states", KEY_NAMED, "The states within this " sort ", by name.", \
        .keys = state_keys), \
        KEY(StateKeys, start, "start", KEY_TEXT, \
            "The state within it to begin in. By default, the first."), \
        KEY(StateKeys, transitions, "transitions", KEY_ANY, \
            "Rules that apply anywhere in this " sort ": a map, where `NEXT: CONDITION` is the " \
            "short form, or a list.", \
            .keys = machine_rule_keys), \
        KEY(StateKeys, enter, "enter", KEY_CALLS, "Steps to run on entering it."), \
        KEY(StateKeys, execute, "execute", KEY_CALLS, \
            "Steps to run in order while in it, waiting for each. A failure ends the list."), \
        KEY(StateKeys, repeat, "repeat", KEY_BOOL, "Starts `execute` again whenever it ends."), \
        KEY(StateKeys, exit, "exit", KEY_CALLS, "Steps to run on leaving it, even by dying."), \
        KEY(StateKeys, on_message, "on_message", KEY_NAMED, \
            "Steps to run when a message arrives, by the message's name."), \
        KEY(StateKeys, params, "params", KEY_NAMED, \
            "Values that parameters and blackboard entries have while in it.")

static const Key state_keys[STATE_KEY_COUNT] = {
    SHARED_KEYS("state"),
    KEY(StateKeys, takes_over, "takes_over", KEY_BOOL,
        "While in it, later machines, the tree and the planner wait."),
    KEY(StateKeys, external, "external", KEY_BOOL,
        "Only a client sets it, so it is not reported as unreachable."),
    {0},
};

const Key machine_keys[] = {
    SHARED_KEYS("machine"),
    KEY(StateKeys, outer, "outer", KEY_BOOL,
        "It thinks before the others and, without `start`, begins in no state."),
    {0},
};

// A machine between the two passes.
typedef struct {
    MachineLoad load;
    LIST(StateKeys) keys; // for each state
    LIST(const Doc *) docs;
} Draft;

static const MachineState *find_state(const Machine *machine, const char *name) {
    for (size_t i = 1; i < machine->states.count; i++)
        if (text_same(machine->states.items[i]->text, name))
            return machine->states.items[i];
    return NULL;
}

const MachineState *machine_load_state(MachineLoad *load, const char *name, Where where) {
    const MachineState *state = find_state(load->machine, name);
    if (state)
        return state;
    Spelling spelling = {.typed = name};
    for (size_t i = 1; i < load->machine->states.count; i++)
        spelling_offer(&spelling, load->machine->states.items[i]->text);
    spelling_offer(&spelling, "previous");
    report_error(load->scope->report, where, "machine '%s' has no state '%s'%s",
                 load->machine->text, name, spelling_hint(&spelling));
    return NULL;
}

bool machine_load_target(MachineLoad *load, const char *name, Where where,
                         const MachineState **out) {
    *out = NULL;
    if (text_same(name, "previous"))
        return true;
    if (!text_same(name, "none"))
        *out = machine_load_state(load, name, where);
    else if (load->machine->outer)
        *out = load->machine->states.items[0];
    else
        report_error(load->scope->report, where,
                     "only a machine with 'outer: true' can be in no state");
    return *out != NULL;
}

MachineCause machine_load_cause(MachineLoad *load, const char *reason, Where where) {
    const char *rule =
        where.file ? arena_printf(load->loader->scratch, "%s:%d", where.file, where.line) : "";
    return (MachineCause){names_intern(load->scope->names, reason),
                          names_intern(load->scope->names, rule), where};
}

static bool may_add_state(Draft *draft, const Doc *doc, const MachineState *parent) {
    const Machine *machine = draft->load.machine;
    Report *report = draft->load.scope->report;
    const MachineState *twin = find_state(machine, doc->key);
    if (twin)
        return report_error(report, doc->key_where,
                            "machine '%s' already has a state '%s', on line %d", machine->text,
                            twin->text, twin->where.line);
    if (!*doc->key || text_same(doc->key, "previous") || text_same(doc->key, "none") ||
        text_same(doc->key, "state"))
        return report_error(report, doc->key_where, "a state cannot be called '%s'", doc->key);
    if (parent->depth + 1 == MACHINE_MAX_DEPTH)
        return report_error(report, doc->key_where, "states may be nested at most %d deep",
                            MACHINE_MAX_DEPTH - 1);
    if (machine->states.count == MACHINE_MAX_STATES)
        return report_error(report, machine->states.items[0]->where,
                            "a machine may have at most %d states", MACHINE_MAX_STATES - 1);
    return true;
}

static MachineState *add_state(Draft *draft, const Doc *doc, const MachineState *parent) {
    Loader *loader = draft->load.loader;
    Machine *machine = draft->load.machine;
    StateKeys keys = {0};
    keys_read(loader, doc, parent ? state_keys : machine_keys, parent ? "a state" : "a machine",
              &keys);
    MachineState *state = ARENA_NEW(loader->arena, MachineState, 1);
    *state = (MachineState){.text = arena_text(loader->arena, doc->key),
                            .index = (uint16_t)machine->states.count,
                            .machine = machine,
                            .repeat = keys.repeat,
                            .takes_over = keys.takes_over,
                            .external = keys.external,
                            .where = doc->key_where};
    if (parent) {
        state->name = names_intern(loader->names, doc->key);
        state->depth = parent->depth + 1;
        memcpy(state->path, parent->path, sizeof state->path);
    } else {
        machine->text = state->text;
        machine->outer = keys.outer;
    }
    state->path[state->depth] = state;
    LIST_PUSH_IN(loader->arena, machine->states, state);
    LIST_PUSH_IN(loader->scratch, draft->keys, keys);
    LIST_PUSH_IN(loader->scratch, draft->docs, doc);
    DOC_EACH(inner, keys.states) {
        if (!may_add_state(draft, inner, state))
            continue;
        const MachineState *child = add_state(draft, inner, state);
        if (!state->nests && (parent || !keys.outer))
            state->start = child;
        state->nests = true;
    }
    return state;
}

static void load_start(MachineLoad *load, MachineState *state, const Doc *name) {
    const MachineState *start = machine_load_state(load, name->text, name->where);
    if (start && (start == state || !machine_within(start, state)))
        report_error(load->scope->report, name->where, "'%s' is not inside '%s'", start->text,
                     state->text);
    else if (start)
        state->start = start;
}

static void load_params(MachineLoad *load, MachineState *state, const Doc *params) {
    Scope *scope = load->scope;
    DOC_EACH(entry, params) {
        const Slot *slot = scope_slot(scope, entry->key);
        if (slot) {
            MachineParam param = {slot, expr_compile_doc(scope, entry, slot->type)};
            LIST_PUSH_IN(scope->arena, state->params, param);
            continue;
        }
        Spelling spelling = {.typed = entry->key};
        for (size_t i = 0; i < scope->slots.count; i++)
            spelling_offer(&spelling, scope->slots.items[i]->name);
        report_error(scope->report, entry->key_where, "%s has no parameter '%s'%s", scope->kind,
                     entry->key, spelling_hint(&spelling));
    }
}

static void load_parts(MachineLoad *load, MachineState *state, const StateKeys *keys) {
    static const char at_once[] = "only 'execute' can wait for an action";
    static const char nests[] = "only an innermost state can wait for an action";
    Arena *scratch = load->loader->scratch;
    state->enter = machine_load_steps(load, keys->enter, at_once,
                                      arena_printf(scratch, "on entering %s", state->text));
    state->execute = machine_load_steps(load, keys->execute, state->nests ? nests : NULL,
                                        arena_printf(scratch, "after %s", state->text));
    state->exit = machine_load_steps(load, keys->exit, at_once,
                                     arena_printf(scratch, "on leaving %s", state->text));
    DOC_EACH(entry, keys->on_message) {
        MachineHandler handler = {.message =
                                      scope_await(load->scope, entry->key, entry->key_where)};
        handler.steps =
            machine_load_steps(load, entry, at_once, arena_printf(scratch, "heard %s", entry->key));
        LIST_PUSH_IN(load->scope->arena, state->handlers, handler);
    }
    load_params(load, state, keys->params);
}

static void compile(Draft *draft) {
    MachineLoad *load = &draft->load;
    Machine *machine = load->machine;
    Where where = machine->states.items[0]->where;
    machine->started = machine_load_cause(load, "started", where);
    machine->resumed = machine_load_cause(load, "carries on", where);
    machine->ordered = machine_load_cause(load, "set by a client", where);
    machine->released = machine_load_cause(load, "cleared by a client", where);
    for (size_t i = 0; i < machine->states.count; i++) {
        MachineState *state = machine->states.items[i];
        const StateKeys *keys = &draft->keys.items[i];
        size_t readings = load->scope->readings.count;
        machine_add_readings(state, load->scope);
        if (keys->start)
            load_start(load, state, doc_get(draft->docs.items[i], "start"));
        load_parts(load, state, keys);
        load->scope->readings.count = readings;
        machine_load_rules(load, state, keys->transitions);
    }
}

static bool may_add_machine(Report *report, const Draft *drafts, size_t count, const Doc *doc) {
    for (size_t i = 0; i < count; i++)
        if (text_same(drafts[i].load.machine->text, doc->key))
            return report_error(report, doc->key_where, "there is already a machine '%s'",
                                doc->key);
    if (text_same(doc->key, "states"))
        return report_error(report, doc->key_where,
                            "give the machine a name: machines: {NAME: {states: ...}}");
    return count < MACHINES_MAX ||
           report_error(report, doc->key_where, "a kind may have at most %d machines",
                        MACHINES_MAX);
}

bool machines_load(Loader *loader, Scope *scope, const Doc *doc, Brain *out) {
    size_t errors = loader->report->errors, count = 0;
    if (doc->type != DOC_MAP)
        return report_error(loader->report, doc->where, "'machines' must be a map of names, not %s",
                            doc_type_name(doc));
    Draft drafts[MACHINES_MAX] = {0};
    DOC_EACH(entry, doc) {
        if (entry->type == DOC_NIL || !may_add_machine(loader->report, drafts, count, entry))
            continue;
        Draft *draft = &drafts[count++];
        draft->load = (MachineLoad){loader, scope, ARENA_NEW(loader->arena, Machine, 1)};
        add_state(draft, entry, NULL);
        machine_lay_out(draft->load.machine, scope);
    }
    Machines *machines = ARENA_NEW(loader->arena, Machines, 1);
    for (size_t i = 0; i < count; i++)
        compile(&drafts[i]);
    for (int outer = 1; outer >= 0; outer--)
        for (size_t i = 0; i < count; i++)
            if (drafts[i].load.machine->outer == outer)
                LIST_PUSH_IN(loader->arena, machines->machines, drafts[i].load.machine);
    if (loader->report->errors != errors)
        return false;
    machines_link(machines, scope);
    for (size_t i = 0; i < count; i++) {
        machine_check_reach(drafts[i].load.machine, loader->report);
        machine_check_beaten(drafts[i].load.machine, loader->report);
    }
    *out = (Brain){&machines_brain, machines};
    return true;
}
