#include "features/expect/compile.h"

#include "base/text.h"
#include "features/features.h"
#include "load/world/parts.h"

typedef struct {
    const char *event, *kind, *agent;
    const Doc *with, *when;
} ConditionKeys;

const Key condition_keys[] = {
    KEY(ConditionKeys, event, "event", KEY_TEXT, "A type of event to watch for."),
    KEY(ConditionKeys, with, "with", KEY_NAMED,
        "Only the events whose fields have these values. An agent may be given by name."),
    KEY(ConditionKeys, when, "when", KEY_EXPR, "In place of `event`: an expression to watch."),
    KEY(ConditionKeys, kind, "kind", KEY_TEXT, "It is about the agents of this kind."),
    KEY(ConditionKeys, agent, "agent", KEY_TEXT, "It is about the agent with this name."),
    {0},
};

// Agents' names are kept for soak/ to check, since only it knows of its bots.
static const char *check_symbol(Scope *scope, const char *sort, const char *text, Where where) {
    if (strcmp(sort, "agent") != 0)
        return names_check_symbol(scope, sort, text, where);
    const WorldLoad *load = scope->context;
    doc_add_text(scenario_of(load->defs)->agent_names, NULL, text)->where = where;
    return text;
}

// The kind's own scope or an empty one, with the queries of the truth added.
static Scope scope_for(WorldLoad *load, const Kind *kind) {
    Scope scope = (kind ? kind : load->defs->kinds)->scope;
    if (!kind)
        scope.slots.count = scope.readings.count = scope.query_count = 0;
    LIST(const QueryDef *) queries = {0};
    for (size_t i = 0; i < scope.query_count; i++)
        LIST_PUSH_IN(load->loader->scratch, queries, scope.queries[i]);
    for (const QueryDef *query = assertion_queries; query->name; query++)
        if (!kind || strcmp(query->name, "time") != 0)
            LIST_PUSH_IN(load->loader->scratch, queries, query);
    scope.queries = queries.items;
    scope.query_count = queries.count;
    scope.check_symbol = check_symbol;
    return scope;
}

static const Kind *kind_of_named(WorldLoad *load, const Scenario *scenario, const Doc *name) {
    Spelling spelling = {.typed = name->text};
    const Kind *kind = scenario_kind_of(load->defs, scenario, &spelling);
    if (!kind)
        report_error(load->loader->report, name->where,
                     "nothing in 'spawn' or 'script' is named '%s'%s", name->text,
                     *spelling_hint(&spelling) ? spelling_hint(&spelling)
                                               : "; if it comes from elsewhere, give its `kind`");
    return kind;
}

static const Condition *finish(WorldLoad *load, Scenario *scenario, Condition condition,
                               const Doc *subject, const Doc *text, ValueType type) {
    const Doc *kind = doc_get(subject, "kind");
    condition.agent = doc_get(subject, "agent");
    if (kind || (condition.agent && text)) {
        condition.kind =
            kind ? load_kind_named(load, kind) : kind_of_named(load, scenario, condition.agent);
        if (!condition.kind)
            return NULL;
    }
    if (text) {
        Scope scope = scope_for(load, condition.kind);
        if (!(condition.expr = expr_compile_doc(&scope, text, type)))
            return NULL;
    }
    const Condition *kept = arena_copy(load->loader->arena, &condition, sizeof condition);
    LIST_PUSH_IN(load->loader->arena, scenario->conditions, kept);
    return kept;
}

const Condition *condition_of_event(WorldLoad *load, Scenario *scenario, const Doc *entry) {
    Condition condition = {entry, doc_get(entry, "event"), doc_get(entry, "with")};
    return finish(load, scenario, condition, entry, NULL, VALUE_BOOL);
}

const Condition *condition_compile(WorldLoad *load, Scenario *scenario, const Doc *doc,
                                   const Doc *outer, ValueType type) {
    if (doc->type != DOC_MAP)
        return finish(load, scenario, (Condition){doc}, outer, doc, type);
    ConditionKeys read = {0};
    if (!keys_read(load->loader, doc, condition_keys, "a condition", &read))
        return NULL;
    if (!read.event == !read.when || (read.with && !read.event)) {
        report_error(load->loader->report, doc->where,
                     "give either 'event', perhaps with 'with', or 'when'");
        return NULL;
    }
    return finish(load, scenario, (Condition){doc, doc_get(doc, "event"), read.with},
                  read.kind || read.agent ? doc : outer, read.when, type);
}
