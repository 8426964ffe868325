// Tables of transitions.
#include "load/machine/machine.h"

typedef struct {
    const Doc *when, *choose, *from, *except, *effects;
    const char *to, *message, *reason;
    float priority;
} RuleKeys;

const Key machine_rule_keys[] = {
    KEY(RuleKeys, when, "when", KEY_EXPR, "The condition. Without one, the rule always holds."),
    KEY(RuleKeys, to, "to", KEY_TEXT,
        "The next state, `previous`, or in an outer machine `none`. By default, the rule's name."),
    KEY(RuleKeys, choose, "choose", KEY_NAMED,
        "In place of `to`: next states with their weights, which are expressions. One is drawn."),
    KEY(RuleKeys, message, "message", KEY_TEXT,
        "The rule is tried when this message arrives, and at no other time."),
    KEY(RuleKeys, from, "from", KEY_WORDS,
        "The states that it applies in. By default, every state within its table's."),
    KEY(RuleKeys, except, "except", KEY_WORDS, "States that it does not apply in."),
    KEY(RuleKeys, effects, "do", KEY_CALLS, "Steps to run between the exit and the enter."),
    KEY(RuleKeys, reason, "reason", KEY_TEXT,
        "Why, for events and `why`. By default, the condition."),
    KEY(RuleKeys, priority, "priority", KEY_NUMBER,
        "Higher ones are tried first; among equals, outer tables first, then as written.",
        .fallback = "0"),
    {0},
};

static const char *default_reason(MachineLoad *load, const RuleKeys *keys, const Expr *when) {
    if (!keys->message)
        return when ? expr_text(when) : keys->choose ? "by chance" : "always";
    return arena_printf(load->loader->scratch, "heard %s%s%s", keys->message, when ? ", and " : "",
                        when ? expr_text(when) : "");
}

static void add_option(MachineLoad *load, MachineRule *rule, const char *target, Where where,
                       const Doc *weight) {
    MachineOption option = {0};
    if (weight)
        option.weight = expr_compile_doc(load->scope, weight, VALUE_NUMBER);
    if (machine_load_target(load, target, where, &option.to))
        LIST_PUSH_IN(load->scope->arena, rule->options, option);
}

static void add_options(MachineLoad *load, MachineRule *rule, const Doc *doc,
                        const RuleKeys *keys) {
    Report *report = load->scope->report;
    size_t errors = report->errors;
    if (keys->choose && keys->to)
        report_error(report, doc->where, "a transition has 'to' or 'choose', not both");
    else if (keys->choose && keys->choose->count > MACHINE_MAX_OPTIONS)
        report_error(report, keys->choose->where, "'choose' may have at most %d states",
                     MACHINE_MAX_OPTIONS);
    else if (keys->to)
        add_option(load, rule, keys->to, doc_get(doc, "to")->where, NULL);
    else if (!keys->choose && doc->key)
        add_option(load, rule, doc->key, doc->key_where, NULL);
    DOC_EACH(entry, report->errors == errors ? keys->choose : NULL) {
        if (entry->type != DOC_NIL)
            add_option(load, rule, entry->key, entry->key_where, entry);
    }
    if (!rule->options.count && report->errors == errors)
        report_error(report, doc->where, "a transition needs 'to', or states to 'choose' from");
}

static const MachineState *state_within(MachineLoad *load, const MachineState *owner,
                                        const Doc *name) {
    const MachineState *state = machine_load_state(load, name->text, name->where);
    if (!state || machine_within(state, owner))
        return state;
    report_error(load->scope->report, name->where,
                 "'%s' is not inside '%s', so this table never applies to it", state->text,
                 owner->text);
    return NULL;
}

// A rule is compiled once for each state in its `from`, since `done` is then that state's.
static void add_rule(MachineLoad *load, const MachineState *owner, const MachineState *from,
                     const Doc *doc, const RuleKeys *keys) {
    Scope *scope = load->scope;
    size_t errors = scope->report->errors, readings = scope->readings.count;
    if (load->machine->rules.count == MACHINE_MAX_RULES) {
        report_error(scope->report, load->machine->states.items[0]->where,
                     "a machine may have at most %d transitions", MACHINE_MAX_RULES);
        return;
    }
    MachineRule *rule = ARENA_NEW(scope->arena, MachineRule, 1);
    *rule = (MachineRule){.owner = owner, .from = from, .priority = keys->priority};
    machine_add_readings(from, scope);
    if (keys->message)
        rule->message = scope_await(scope, keys->message, doc_get(doc, "message")->where);
    if (keys->when)
        rule->when = expr_compile_doc(scope, keys->when, VALUE_BOOL);
    add_options(load, rule, doc, keys);
    DOC_EACH(name, keys->except) {
        const MachineState *state = state_within(load, owner, name);
        LIST_PUSH_IN(scope->arena, rule->except, state);
    }
    const char *reason = keys->reason ? keys->reason : default_reason(load, keys, rule->when);
    rule->name = arena_text(scope->arena, doc->key ? doc->key : keys->to ? keys->to : "choose");
    rule->cause = machine_load_cause(load, reason, doc->key ? doc->key_where : doc->where);
    rule->effects = machine_load_steps(load, keys->effects, "a transition takes none", reason);
    scope->readings.count = readings;
    if (scope->report->errors == errors)
        LIST_PUSH_IN(scope->arena, load->machine->rules, rule);
}

void machine_load_rules(MachineLoad *load, const MachineState *owner, const Doc *table) {
    if (table && table->type != DOC_MAP && table->type != DOC_LIST)
        report_error(load->scope->report, table->where,
                     "'transitions' must be a map such as {flee: health < 30}, not %s",
                     doc_type_name(table));
    DOC_EACH(doc, table) {
        RuleKeys keys = {0};
        if (doc->type == DOC_NIL)
            continue;
        if (doc->key && doc->type != DOC_MAP)
            keys.when = doc;
        else if (!keys_read(load->loader, doc, machine_rule_keys, "a transition", &keys))
            continue;
        if (!keys.from)
            add_rule(load, owner, owner, doc, &keys);
        DOC_EACH(name, keys.from) {
            const MachineState *from = state_within(load, owner, name);
            if (from)
                add_rule(load, owner, from, doc, &keys);
        }
    }
}
