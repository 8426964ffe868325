#include "features/expect/compile.h"

#include "base/text.h"
#include "features/expect/assertion.h"
#include "features/features.h"
#include "load/section.h"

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
    return scope;
}

static const Kind *kind_of_named(WorldLoad *load, const Doc *name) {
    Spelling spelling = {.typed = name->text ? name->text : ""};
    for (size_t i = 0; i < load->defs->spawns.count; i++) {
        const Birth *birth = &load->defs->spawns.items[i].birth;
        if (birth->name && strcmp(birth->name, spelling.typed) == 0)
            return birth->kind;
        if (birth->name)
            spelling_offer(&spelling, birth->name);
    }
    report_error(load->loader->report, name->where, "no entry of 'spawn' is named '%s'%s",
                 spelling.typed, spelling_hint(&spelling));
    return NULL;
}

static const Assertion *compile(WorldLoad *load, const Doc *entry, const Doc *text,
                                AssertionMode mode) {
    const Doc *kind = doc_get(entry, "kind"), *agent = doc_get(entry, "agent");
    Assertion assertion = {.mode = mode, .agent = agent ? agent->text : NULL};
    if (kind || agent) {
        assertion.kind = kind ? load_kind_named(load, kind) : kind_of_named(load, agent);
        if (!assertion.kind)
            return NULL;
    }
    Scope scope = scope_for(load, assertion.kind);
    assertion.expr = expr_compile_doc(&scope, text, VALUE_BOOL);
    if (!assertion.expr)
        return NULL;
    assertion.text = expr_text(assertion.expr);
    return arena_copy(load->loader->arena, &assertion, sizeof assertion);
}

static const Assertion *load_entry(WorldLoad *load, const Doc *entry) {
    static const char *const keys[ASSERTION_MODES] = {"always", "never", "eventually"};
    const Assertion *assertion = NULL;
    for (AssertionMode mode = 0; mode < ASSERTION_MODES; mode++) {
        const Doc *text = doc_get(entry, keys[mode]);
        if (text && assertion)
            report_error(load->loader->report, text->key_where,
                         "give '%s' an entry of its own, apart from '%s'", keys[mode],
                         keys[assertion->mode]);
        else if (text)
            assertion = compile(load, entry, text, mode);
    }
    return assertion;
}

void assertions_compile(WorldLoad *load) {
    if (!doc_is(load->defs->expect, DOC_LIST) || !load->defs->kind_count)
        return;
    Assertions *assertions = ARENA_NEW(load->loader->arena, Assertions, 1);
    DOC_EACH(entry, load->defs->expect) {
        const Assertion *assertion = load_entry(load, entry);
        LIST_PUSH_IN(load->loader->arena, *assertions, assertion);
    }
    load->defs->features[FEATURE_expect] = assertions;
}
