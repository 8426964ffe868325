// Lists of steps, flattened so that an `if` is a jump.
#include "load/machine/machine.h"

#include "base/text.h"

typedef struct {
    const Doc *condition, *then, *otherwise, *until;
    const char *change_to, *reason;
    bool optional;
} StepKeys;

const Key machine_step_keys[] = {
    KEY(StepKeys, condition, "if", KEY_EXPR, "The step is skipped unless this holds."),
    KEY(StepKeys, then, "then", KEY_CALLS, "Steps to run, in place of one action."),
    KEY(StepKeys, otherwise, "else", KEY_CALLS, "Steps to run if `if` does not hold."),
    KEY(StepKeys, until, "until", KEY_EXPR,
        "Ends a lasting action, as a success, as soon as this holds."),
    KEY(StepKeys, optional, "optional", KEY_BOOL, "The list goes on even if this action fails."),
    KEY(StepKeys, change_to, "change_to", KEY_TEXT,
        "In place of an action: a state to go to, once any transition under way is over."),
    KEY(StepKeys, reason, "reason", KEY_TEXT, "Why, for a `change_to`."),
    {0},
};

typedef struct {
    MachineLoad *load;
    const char *refusal, *reason;
    MachineSteps steps;
} StepLoad;

static void add_steps(StepLoad *list, const Doc *doc);

static size_t add(StepLoad *list, MachineStep step) {
    LIST_PUSH_IN(list->load->scope->arena, list->steps, step);
    return list->steps.count - 1;
}

static void land(StepLoad *list, size_t jump) {
    list->steps.items[jump].skip_to = (uint16_t)list->steps.count;
}

static void add_call(StepLoad *list, const Doc *doc, const StepKeys *keys) {
    Scope *scope = list->load->scope;
    const Call *call = call_compile(scope, doc);
    if (!call)
        return;
    MachineStep step = {.call = call, .lasts = call_lasts(call), .optional = keys->optional};
    if (step.lasts && list->refusal)
        report_error(scope->report, call_where(call), "'%s' takes time, but %s", call_name(call),
                     list->refusal);
    if (keys->until && !step.lasts)
        report_error(scope->report, keys->until->key_where,
                     "'until' is for an action that takes time, and '%s' ends at once",
                     call_name(call));
    if (keys->until)
        step.condition = expr_compile_doc(scope, keys->until, VALUE_BOOL);
    add(list, step);
}

static void add_change(StepLoad *list, const Doc *target, const StepKeys *keys) {
    MachineStep step = {.type = MACHINE_CHANGE};
    step.cause =
        machine_load_cause(list->load, keys->reason ? keys->reason : list->reason, target->where);
    if (machine_load_target(list->load, keys->change_to, target->where, &step.to))
        add(list, step);
}

static bool is_step_key(const char *name) {
    for (const Key *key = machine_step_keys; key->name; key++)
        if (text_same(key->name, name))
            return true;
    return false;
}

// Parts a step's own keys from its action. Returns false after a report.
static bool read_step(StepLoad *list, const Doc *doc, StepKeys *keys, Doc *action) {
    Loader *loader = list->load->loader;
    Doc *own = doc_new(loader->scratch, DOC_MAP);
    own->where = action->where = doc->where;
    DOC_EACH(entry, doc)
        doc_add(is_step_key(entry->key) ? own : action, entry->key,
                arena_copy(loader->scratch, entry, sizeof *entry));
    if (!keys_read(loader, own, machine_step_keys, "a step", keys))
        return false;
    if ((action->count > 0) + (keys->then != NULL) + (keys->change_to != NULL) != 1)
        return report_error(loader->report, doc->where,
                            "a step needs just one of: an action, 'then' or 'change_to'");
    if (keys->otherwise && !keys->condition)
        return report_error(loader->report, keys->otherwise->key_where, "'else' needs an 'if'");
    if ((keys->until || keys->optional) && !action->count)
        return report_error(loader->report, doc->where, "'%s' belongs beside one action",
                            keys->until ? "until" : "optional");
    if (keys->reason && !keys->change_to)
        return report_error(loader->report, doc->where, "'reason' belongs beside 'change_to'");
    return true;
}

static void add_step(StepLoad *list, const Doc *doc) {
    StepKeys keys = {0};
    if (doc->type != DOC_MAP) {
        add_call(list, doc, &keys);
        return;
    }
    Doc *action = doc_new(list->load->loader->scratch, DOC_MAP);
    if (!read_step(list, doc, &keys, action))
        return;
    size_t jump = 0;
    if (keys.condition) {
        const Expr *condition = expr_compile_doc(list->load->scope, keys.condition, VALUE_BOOL);
        jump = add(list, (MachineStep){.type = MACHINE_IF, .condition = condition});
    }
    if (keys.then)
        add_steps(list, keys.then);
    else if (keys.change_to)
        add_change(list, doc_get(doc, "change_to"), &keys);
    else
        add_call(list, action, &keys);
    if (keys.otherwise) {
        size_t skip = add(list, (MachineStep){.type = MACHINE_SKIP});
        land(list, jump);
        add_steps(list, keys.otherwise);
        jump = skip;
    }
    if (keys.condition)
        land(list, jump);
}

// A list within a list is spliced in, so that a YAML alias can stand for several steps.
static void add_steps(StepLoad *list, const Doc *doc) {
    if (list->steps.count > MACHINE_MAX_STEPS)
        return;
    if (doc->type != DOC_LIST)
        add_step(list, doc);
    DOC_EACH(item, doc->type == DOC_LIST ? doc : NULL) {
        add_steps(list, item);
    }
}

MachineSteps machine_load_steps(MachineLoad *load, const Doc *doc, const char *refusal,
                                const char *reason) {
    StepLoad list = {.load = load, .refusal = refusal, .reason = reason};
    if (!doc || doc->type == DOC_NIL)
        return list.steps;
    add_steps(&list, doc);
    if (list.steps.count > MACHINE_MAX_STEPS)
        report_error(load->scope->report, doc->where, "a list may have at most %d steps",
                     MACHINE_MAX_STEPS);
    return list.steps;
}
