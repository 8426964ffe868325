// A kind's `planner` key into a brain.
#include "mind/plan/planner.h"
#include "base/text.h"
#include "load/brains.h"

typedef struct {
    const Doc *facts, *goals, *actions, *fallback, *on_message;
    float margin, hold_s, retry_s;
    int32_t max_steps;
} PlannerKeys;

typedef struct {
    const Doc *when, *relevance, *wants, *enter, *exit;
    const char *reason;
    float cooldown_s, hold_s, inertia;
} GoalKeys;

typedef struct {
    const Doc *needs, *gives, *cost, *check, *during, *calls, *on_failure, *each;
    float cooldown_s, retry_s;
    bool interruptible;
} ActionKeys;

enum { MAX_SECONDS = 86400 };

static const Key goal_keys[] = {
    KEY(GoalKeys, when, "when", KEY_EXPR, "The goal applies only while this holds."),
    KEY(GoalKeys, relevance, "relevance", KEY_EXPR, "How much it matters; 0 is not at all.",
        .required = true),
    KEY(GoalKeys, wants, "wants", KEY_NAMED, "The facts to bring about.", .required = true),
    KEY(GoalKeys, reason, "reason", KEY_TEXT,
        "Why, for clients and `why`. By default, its name and `when`."),
    KEY(GoalKeys, enter, "enter", KEY_CALLS, "Instant actions, on taking it up."),
    KEY(GoalKeys, exit, "exit", KEY_CALLS, "Instant actions, on leaving it."),
    KEY(GoalKeys, cooldown_s, "cooldown", KEY_NUMBER, "Seconds before it can apply again.",
        .most = MAX_SECONDS),
    KEY(GoalKeys, inertia, "inertia", KEY_NUMBER,
        "The share by which a rival must beat it while it is the current goal. By default, the "
        "planner's `margin`.",
        .most = 1000),
    KEY(GoalKeys, hold_s, "hold", KEY_NUMBER, "Replaces the planner's `hold`.",
        .most = MAX_SECONDS),
    {0},
};

static const Key action_keys[] = {
    KEY(ActionKeys, needs, "needs", KEY_NAMED, "Facts that must hold first."),
    KEY(ActionKeys, gives, "gives", KEY_NAMED, "Facts that hold afterwards.", .required = true),
    KEY(ActionKeys, cost, "cost", KEY_EXPR, "What it adds to a plan's cost; 1 if left out."),
    KEY(ActionKeys, check, "check", KEY_ANY,
        "A condition, or a list of them, that must hold for it to be planned or started."),
    KEY(ActionKeys, during, "while", KEY_EXPR, "The plan is dropped if this fails while it runs."),
    KEY(ActionKeys, calls, "do", KEY_CALLS, "What it does, in order."),
    KEY(ActionKeys, on_failure, "on_failure", KEY_CALLS,
        "Instant actions to run if one of the action's `do` fails."),
    KEY(ActionKeys, each, "each", KEY_NAMED,
        "{VARIABLE: [symbols]} makes one copy of the action for each symbol."),
    KEY(ActionKeys, cooldown_s, "cooldown", KEY_NUMBER,
        "Seconds after running before it can be planned again.", .most = MAX_SECONDS),
    KEY(ActionKeys, retry_s, "retry", KEY_NUMBER,
        "Seconds after failing before it can be planned again.", .fallback = "2",
        .most = MAX_SECONDS),
    KEY(ActionKeys, interruptible, "interruptible", KEY_BOOL,
        "If false it runs to its end, whatever goal comes up.", .fallback = "true"),
    {0},
};

const Key planner_keys[] = {
    KEY(PlannerKeys, facts, "facts", KEY_NAMED,
        "Each is an expression that senses it, or a constant that it starts every plan as."),
    KEY(PlannerKeys, goals, "goals", KEY_NAMED, "What it may want.", .keys = goal_keys),
    KEY(PlannerKeys, actions, "actions", KEY_NAMED, "What it can do.", .keys = action_keys),
    KEY(PlannerKeys, fallback, "fallback", KEY_CALLS, "Repeated while no goal has a plan."),
    KEY(PlannerKeys, on_message, "on_message", KEY_NAMED, "Instant actions for each message."),
    KEY(PlannerKeys, margin, "margin", KEY_NUMBER,
        "The fraction by which a goal must beat the current one.", .fallback = "0.05", .most = 10),
    KEY(PlannerKeys, hold_s, "hold", KEY_NUMBER,
        "Seconds for which the current goal rides out a dip in its relevance.", .fallback = "0.5",
        .most = MAX_SECONDS),
    KEY(PlannerKeys, retry_s, "retry", KEY_NUMBER,
        "Seconds before a goal with no plan is tried again, if no fact changes first.",
        .fallback = "0.5", .most = MAX_SECONDS),
    KEY(PlannerKeys, max_steps, "max_steps", KEY_INT, "The most steps that one search may take.",
        .fallback = "2000", .least = 1, .most = 10000),
    {0},
};

typedef struct {
    Loader *loader;
    Scope *scope;
    Planner *planner;
} PlannerLoad;

static Name rule_name(PlannerLoad *build, Where where) {
    return names_intern(
        build->scope->names,
        arena_printf(build->loader->scratch, "%s:%d", where.file ? where.file : "", where.line));
}

static const Expr *compile(PlannerLoad *build, const Doc *doc, ValueType type) {
    return doc ? expr_compile_doc(build->scope, doc, type) : NULL;
}

// `instant` names the key, if its actions may not last.
static PlannerCalls read_calls(PlannerLoad *build, const Doc *doc, const char *instant) {
    PlannerCalls calls = {0};
    bool list = doc_is(doc, DOC_LIST);
    for (const Doc *item = list ? doc->first : doc; item; item = list ? item->next : NULL) {
        const Call *call = call_compile(build->scope, item);
        if (call && instant && call_lasts(call))
            report_error(build->scope->report, item->where,
                         "'%s' takes time, so it belongs in an action's 'do', not in '%s'",
                         call_name(call), instant);
        else if (call)
            LIST_PUSH_IN(build->scope->arena, calls, call);
    }
    return calls;
}

static bool add_fact(PlannerLoad *build, PlannerFact fact, Where where) {
    if (build->planner->facts.count == PLANNER_MAX_FACTS)
        return report_error(build->scope->report, where, "a planner can have at most %d facts",
                            PLANNER_MAX_FACTS);
    fact.name = arena_text(build->scope->arena, fact.name);
    LIST_PUSH_IN(build->scope->arena, build->planner->facts, fact);
    return true;
}

static bool is_none(const Doc *doc) {
    return text_same(doc_text(doc, ""), "none");
}

static void read_fact(PlannerLoad *build, const Doc *doc) {
    PlannerFact fact = {.name = doc->key, .symbol = is_none(doc)};
    const Expr *expr = fact.symbol ? NULL : compile(build, doc, VALUE_NONE);
    if (expr) {
        fact.symbol = expr_type(expr) == VALUE_SYMBOL;
        if (!fact.symbol && expr_type(expr) != VALUE_BOOL)
            expr = compile(build, doc, VALUE_BOOL);
    }
    Cell constant;
    if (expr && expr_constant(expr, &constant))
        fact.initial = fact.symbol ? constant.symbol : constant.truth;
    else
        fact.sensed = expr;
    add_fact(build, fact, doc->key_where);
}

// A declared fact, or else a blackboard entry of that name. -1 after a report.
static int32_t find_fact(PlannerLoad *build, const Doc *entry) {
    const Planner *planner = build->planner;
    for (size_t i = 0; i < planner->facts.count; i++)
        if (text_same(planner->facts.items[i].name, entry->key))
            return (int32_t)i;
    const Slot *slot = scope_slot(build->scope, entry->key);
    if (slot && (slot->type == VALUE_BOOL || slot->type == VALUE_SYMBOL)) {
        PlannerFact fact = {.name = slot->name, .symbol = slot->type == VALUE_SYMBOL, .kept = slot};
        return add_fact(build, fact, entry->key_where) ? (int32_t)planner->facts.count - 1 : -1;
    }
    Spelling spelling = {.typed = entry->key};
    for (size_t i = 0; i < planner->facts.count; i++)
        spelling_offer(&spelling, planner->facts.items[i].name);
    for (size_t i = 0; !slot && i < build->scope->slots.count; i++)
        spelling_offer(&spelling, build->scope->slots.items[i]->name);
    report_error(
        build->scope->report, entry->key_where,
        "'%s' is neither in 'facts' nor a true-or-false or symbol entry of the blackboard%s",
        entry->key, spelling_hint(&spelling));
    return -1;
}

// `action` is NULL for a goal.
static bool read_value(PlannerLoad *build, const PlannerFact *fact, const Doc *doc,
                       const PlannerAction *action, uint32_t *value) {
    if (!doc_is(doc, fact->symbol ? DOC_TEXT : DOC_BOOL))
        return report_error(build->scope->report, doc->where, "the fact '%s' is %s, not %s",
                            fact->name, fact->symbol ? "a symbol" : "true or false",
                            doc_type_name(doc));
    if (!fact->symbol)
        *value = doc_bool(doc, false);
    else if (action && action->variable && text_same(doc->text, action->variable->name))
        *value = action->value;
    else
        *value = is_none(doc) ? NAME_NONE : names_intern(build->scope->names, doc->text);
    return true;
}

static PlanAtoms read_atoms(PlannerLoad *build, const Doc *map, const PlannerAction *action) {
    Planner *planner = build->planner;
    PlanAtoms atoms = {0};
    DOC_EACH(entry, map) {
        int32_t fact = doc_is(entry, DOC_NIL) ? -1 : find_fact(build, entry);
        PlanAtom atom = {.fact = (uint32_t)fact};
        if (fact < 0 || !read_value(build, &planner->facts.items[fact], entry, action, &atom.value))
            continue;
        for (size_t i = 0; i < atoms.count; i++)
            if (planner->domain.atoms.items[atoms.items[i]].fact == atom.fact)
                report_error(build->scope->report, entry->key_where, "the fact '%s' is given twice",
                             entry->key);
        uint32_t index = plan_domain_atom(&planner->domain, atom);
        if (index == PLAN_NO_ATOM)
            report_error(build->scope->report, entry->where,
                         "a planner's facts can have at most %d values between them",
                         PLAN_MAX_ATOMS);
        else
            LIST_PUSH_IN(build->scope->arena, atoms, (uint16_t)index);
    }
    return atoms;
}

static void read_goal(PlannerLoad *build, const Doc *doc, const PlannerKeys *planner) {
    Scope *scope = build->scope;
    GoalKeys keys = {.hold_s = planner->hold_s, .inertia = planner->margin};
    keys_read(build->loader, doc, goal_keys, "a goal", &keys);
    PlannerGoal goal = {.name = names_intern(scope->names, doc->key),
                        .where = doc->key_where,
                        .cooldown_s = keys.cooldown_s,
                        .hold_s = keys.hold_s,
                        .inertia = keys.inertia};
    goal.when = compile(build, keys.when, VALUE_BOOL);
    goal.relevance = compile(build, keys.relevance, VALUE_NUMBER);
    goal.wants = read_atoms(build, keys.wants, NULL);
    goal.enter = read_calls(build, keys.enter, "enter");
    goal.exit = read_calls(build, keys.exit, "exit");
    if (!keys.reason)
        keys.reason = arena_printf(build->loader->scratch, "goal %s%s%s", doc->key,
                                   goal.when ? ": " : "", goal.when ? expr_text(goal.when) : "");
    goal.reason = names_intern(scope->names, keys.reason);
    if (keys.wants && !keys.wants->count)
        report_error(scope->report, keys.wants->where, "a goal must want at least one fact");
    if (build->planner->goals.count == PLANNER_MAX_GOALS)
        report_error(scope->report, doc->key_where, "a planner can have at most %d goals",
                     PLANNER_MAX_GOALS);
    else
        LIST_PUSH_IN(scope->arena, build->planner->goals, goal);
}

static void add_action(PlannerLoad *build, const PlannerAction *action, const ActionKeys *keys) {
    Planner *planner = build->planner;
    if (planner->actions.count == PLAN_MAX_ACTIONS) {
        report_error(build->scope->report, action->where, "a planner can have at most %d actions",
                     PLAN_MAX_ACTIONS);
        return;
    }
    for (size_t i = 0; i < planner->actions.count; i++)
        if (planner->actions.items[i].name == action->name)
            report_error(build->scope->report, action->where, "there are two actions called '%s'",
                         names_text(build->scope->names, action->name));
    PlanRule rule = {.needs = read_atoms(build, keys->needs, action)};
    rule.gives = read_atoms(build, keys->gives, action);
    LIST_PUSH_IN(build->scope->arena, planner->domain.rules, rule);
    LIST_PUSH_IN(build->scope->arena, planner->actions, *action);
}

// The blackboard entry that `each` names, declared if it is new. NULL after a report.
static const Slot *read_variable(PlannerLoad *build, const Doc *each) {
    const Doc *values = each->first;
    bool sound = each->count == 1 && doc_is(values, DOC_LIST);
    DOC_EACH(value, sound ? values : NULL)
        sound &= doc_is(value, DOC_TEXT);
    if (!sound) {
        report_error(build->scope->report, each->where,
                     "'each' takes one variable and its symbols, such as {spot: [desk, door]}");
        return NULL;
    }
    const Slot *slot = scope_slot(build->scope, values->key);
    if (!slot)
        return scope_declare(build->scope, values->key, value_empty(VALUE_SYMBOL), false,
                             values->key_where);
    if (slot->type == VALUE_SYMBOL)
        return slot;
    report_error(build->scope->report, values->key_where, "'%s' is %s, but 'each' needs a symbol",
                 slot->name, value_type_name(slot->type));
    return NULL;
}

static const Expr *read_cost(PlannerLoad *build, const Doc *doc, Where where) {
    const Expr *cost = doc ? compile(build, doc, VALUE_NUMBER)
                           : expr_compile(build->scope, "1", where, VALUE_NUMBER);
    Cell constant;
    if (cost && expr_constant(cost, &constant) && constant.number < 0)
        report_error(build->scope->report, expr_where(cost), "a cost cannot be negative");
    return cost;
}

static void read_action(PlannerLoad *build, const Doc *doc) {
    Scope *scope = build->scope;
    ActionKeys keys = {0};
    keys_read(build->loader, doc, action_keys, "an action", &keys);
    PlannerAction action = {.name = names_intern(scope->names, doc->key),
                            .where = doc->key_where,
                            .cooldown_s = keys.cooldown_s,
                            .retry_s = keys.retry_s,
                            .interruptible = keys.interruptible};
    action.rule = rule_name(build, doc->key_where);
    if (keys.each && !(action.variable = read_variable(build, keys.each)))
        return;
    action.calls = read_calls(build, keys.calls, NULL);
    action.on_failure = read_calls(build, keys.on_failure, "on_failure");
    action.cost = read_cost(build, keys.cost, doc->key_where);
    action.during = compile(build, keys.during, VALUE_BOOL);
    bool list = doc_is(keys.check, DOC_LIST);
    for (const Doc *item = list ? keys.check->first : keys.check; item;
         item = list ? item->next : NULL) {
        const Expr *check = compile(build, item, VALUE_BOOL);
        LIST_PUSH_IN(scope->arena, action.checks, check);
    }
    if (!action.variable) {
        add_action(build, &action, &keys);
        return;
    }
    DOC_EACH(value, keys.each->first) {
        action.value = names_intern(scope->names, value->text);
        action.name = names_intern(
            scope->names, arena_printf(build->loader->scratch, "%s(%s)", doc->key, value->text));
        add_action(build, &action, &keys);
    }
}

static void read_extras(PlannerLoad *build, const PlannerKeys *keys, Where where) {
    Planner *planner = build->planner;
    Names *names = build->scope->names;
    planner->fallback.name = names_intern(names, "fallback");
    planner->fallback.where = keys->fallback ? keys->fallback->where : where;
    planner->fallback.rule = rule_name(build, planner->fallback.where);
    planner->fallback.calls = read_calls(build, keys->fallback, NULL);
    planner->fallback_reason = names_intern(names, "no goal has a plan");
    DOC_EACH(entry, keys->on_message) {
        if (doc_is(entry, DOC_NIL))
            continue;
        PlannerHandler handler = {.message =
                                      scope_await(build->scope, entry->key, entry->key_where)};
        handler.calls = read_calls(build, entry, "on_message");
        LIST_PUSH_IN(build->scope->arena, planner->handlers, handler);
    }
}

bool planner_load(Loader *loader, Scope *scope, const Doc *doc, Brain *out) {
    size_t errors = scope->report->errors;
    PlannerKeys keys = {0};
    keys_read(loader, doc, planner_keys, "a planner", &keys);
    Planner *planner = ARENA_NEW(scope->arena, Planner, 1);
    *planner = (Planner){.domain.arena = scope->arena,
                         .retry_s = keys.retry_s,
                         .max_steps = (uint32_t)keys.max_steps};
    PlannerLoad build = {loader, scope, planner};
    // A list that grew one by one would leave its smaller copies in the arena.
    size_t actions = keys.actions ? keys.actions->count : 0;
    LIST_RESERVE_IN(scope->arena, planner->actions, actions);
    LIST_RESERVE_IN(scope->arena, planner->domain.rules, actions);
    LIST_RESERVE_IN(scope->arena, planner->goals, keys.goals ? keys.goals->count : 0);
    DOC_EACH(fact, keys.facts)
        if (!doc_is(fact, DOC_NIL))
            read_fact(&build, fact);
    DOC_EACH(action, keys.actions)
        if (!doc_is(action, DOC_NIL))
            read_action(&build, action);
    DOC_EACH(goal, keys.goals)
        if (!doc_is(goal, DOC_NIL))
            read_goal(&build, goal, &keys);
    read_extras(&build, &keys, doc->where);
    if (scope->report->errors == errors && (!planner->goals.count || !planner->actions.count))
        report_error(scope->report, doc->where, "a planner needs at least one goal and one action");
    if (scope->report->errors != errors)
        return false;
    planner_finish(planner, scope);
    *out = (Brain){&planner_brain, planner};
    return true;
}
