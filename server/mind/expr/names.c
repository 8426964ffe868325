// What a name in an expression stands for, and which of a query's forms suits its arguments.
#include "mind/expr.h"

#include "base/text.h"
#include "mind/expr/cache.h"
#include "mind/expr/query_index.h"
#include "mind/expr/term.h"
#include "mind/mentions.h"

// Walks the host's queries, then the built-in functions, then the operators.
typedef struct {
    const Scope *scope;
    size_t index;
    const QueryDef *builtin;
    bool operators;
} Queries;

static inline const QueryDef *next_query(Queries *walk) {
    if (walk->index < walk->scope->query_count)
        return walk->scope->queries[walk->index++];
    walk->builtin = walk->builtin ? walk->builtin + 1 : expr_functions;
    if (!walk->builtin->name && !walk->operators) {
        walk->builtin = term_operators;
        walk->operators = true;
    }
    return walk->builtin->name ? walk->builtin : NULL;
}

// Loading compares many names, so first letters, in either case, are compared first.
static inline bool is_named(const char *own, const char *name) {
    return !((*own ^ *name) & ~('a' ^ 'A')) && text_same(own, name);
}

static const QueryDef *next_named(Queries *walk, const char *name) {
    const Mentions *shared = walk->scope->mentions;
    const QueryIndex *index = shared ? shared->queries : NULL;
    size_t count = walk->scope->query_count;
    if (index && index->queries == walk->scope->queries && walk->index < count) {
        size_t at = walk->index ? index->next[walk->index - 1] : query_index_first(index, name);
        while (at < count && !is_named(index->queries[at]->name, name))
            at = index->next[at];
        walk->index = at;
    }
    const QueryDef *query = next_query(walk);
    while (query && !is_named(query->name, name))
        query = next_query(walk);
    return query;
}

static size_t arity(const QueryDef *query) {
    size_t count = 0;
    while (count < MIND_MAX_QUERY_ARGS && query->args[count] != VALUE_NONE)
        count++;
    return count;
}

static bool is_query(const Scope *scope, const char *name) {
    return next_named(&(Queries){.scope = scope}, name) != NULL;
}

static bool takes_nothing(const Scope *scope, const char *name) {
    Queries walk = {.scope = scope};
    for (const QueryDef *query; (query = next_named(&walk, name));)
        if (arity(query) == 0)
            return true;
    return false;
}

const QueryDef *term_place_query(const Scope *scope) {
    Queries walk = {.scope = scope};
    for (const QueryDef *query; (query = next_named(&walk, "at"));)
        if (arity(query) == 1 && query->args[0] == VALUE_AGENT)
            return query;
    return NULL;
}

const Slot *term_slot(const Scope *scope, const char *name) {
    const Slot *slot = scope_slot(scope, name);
    slot = !slot && *name == '@' ? scope_slot(scope, name + 1) : slot;
    cache_note_slot(scope, name, slot);
    return slot;
}

const Reading *term_reading(const Scope *scope, const char *name) {
    size_t left = scope->readings.count;
    while (left && !is_named(scope->readings.items[left - 1]->name, name))
        left--;
    const Reading *reading = left ? scope->readings.items[left - 1] : NULL;
    cache_note_reading(scope, name, reading);
    return reading;
}

static void offer_queries(const Scope *scope, Spelling *spelling) {
    Queries walk = {.scope = scope};
    for (const QueryDef *query; (query = next_query(&walk)) && !walk.operators;)
        spelling_offer(spelling, query->name);
}

static void offer_all(const Scope *scope, Spelling *spelling) {
    for (size_t i = 0; i < scope->slots.count; i++)
        spelling_offer(spelling, scope->slots.items[i]->name);
    for (size_t i = 0; i < scope->readings.count; i++)
        spelling_offer(spelling, scope->readings.items[i]->name);
    offer_queries(scope, spelling);
}

// Says what forms a query has: "distance(an agent) or distance(a point)".
static const char *forms_of(Checker *checker, const char *name) {
    const char *text = "";
    Queries walk = {.scope = checker->scope};
    for (const QueryDef *query; (query = next_named(&walk, name));) {
        text = arena_printf(checker->arena, "%s%s%s(", text, *text ? " or " : "", query->name);
        for (size_t i = 0; i < arity(query); i++)
            text = arena_printf(checker->arena, "%s%s%s", text, i ? ", " : "",
                                value_type_name(query->args[i]));
        text = arena_printf(checker->arena, "%s)", text);
    }
    return text;
}

Term *term_unknown(Checker *checker, const Syntax *syntax) {
    const char *name = syntax->dotted ? syntax->dotted : syntax->text;
    if (is_query(checker->scope, name))
        return term_fail(checker, syntax->start_where, "'%s' needs arguments: %s", name,
                         forms_of(checker, name));
    if (syntax->called && term_slot(checker->scope, name))
        return term_fail(checker, syntax->start_where,
                         "'%s' is a blackboard entry, so it takes no brackets", name);
    Spelling spelling = {.typed = name};
    offer_all(checker->scope, &spelling);
    return term_fail(checker, syntax->start_where, "unknown name '%s'%s", name,
                     spelling_hint(&spelling));
}

static Term *no_form(Checker *checker, const Syntax *source, const char *name, Term **args,
                     size_t count) {
    const char *given = count ? "" : "nothing";
    for (size_t i = 0; i < count; i++) {
        if (args[i]->type == VALUE_NONE && !term_convert(checker, args[i], VALUE_NONE, NULL))
            return NULL;
        given = arena_printf(checker->arena, "%s%s%s", given, i ? " and " : "",
                             args[i]->type ? value_type_name(args[i]->type) : "none");
    }
    if (source->type != SYNTAX_NAME)
        return term_fail(checker, source->where, "'%s' cannot be used on %s", name, given);
    bool comma = text_has_decimal_comma(source->start, (size_t)(source->end - source->start));
    return term_fail(checker, source->where, "'%s' was given %s, but it is %s%s", name, given,
                     forms_of(checker, name),
                     comma ? "; for a decimal comma, write a point, as in 2.5" : "");
}

static int form_distance(const Checker *checker, const QueryDef *query, Term **args, size_t count) {
    if (arity(query) != count)
        return -1;
    int sum = 0;
    for (size_t i = 0; i < count; i++) {
        int distance = term_distance(checker, args[i], query->args[i]);
        if (distance < 0)
            return -1;
        sum += distance;
    }
    return sum;
}

// Of a list such as "aspect, route", the one for that argument.
static const char *sort_of(Arena *arena, const char *sorts, size_t argument) {
    for (const char *comma; sorts && argument && (comma = strchr(sorts, ',')); argument--)
        sorts = comma + 2;
    return sorts ? arena_copy(arena, sorts, strcspn(sorts, ",")) : NULL;
}

Term *term_apply(Checker *checker, const Syntax *source, const char *name, Term **args,
                 size_t count) {
    const QueryDef *best = NULL;
    int nearest = 0;
    bool asks = false;
    Queries walk = {.scope = checker->scope};
    for (const QueryDef *query; (query = next_named(&walk, name));) {
        int distance = form_distance(checker, query, args, count);
        if (distance >= 0 && (!best || distance < nearest)) {
            best = query;
            nearest = distance;
            asks = !walk.builtin;
        }
    }
    if (!best)
        return no_form(checker, source, name, args, count);
    Term *term = term_new(checker, TERM_QUERY, best->result, source);
    term->query = best;
    term->reads = term->asks = asks;
    for (size_t i = 0; term && i < count; i++)
        term = term_add(checker, term,
                        term_convert(checker, args[i], best->args[i],
                                     sort_of(checker->arena, best->symbols, i)));
    return term;
}

// `receiver` is already checked; NULL if the dotted name is the query's own.
static Term *call(Checker *checker, const Syntax *syntax, const char *name, Term *receiver) {
    Term *args[MIND_MAX_QUERY_ARGS] = {receiver};
    size_t count = receiver ? 1 : 0;
    for (const Syntax *arg = syntax->member ? syntax->first->next : syntax->first; arg;
         arg = arg->next) {
        if (count == MIND_MAX_QUERY_ARGS)
            return term_fail(checker, arg->start_where, "too many arguments: it is %s",
                             forms_of(checker, name));
        args[count] = term_check(checker, arg);
        if (!args[count++])
            return NULL;
    }
    return term_apply(checker, syntax, name, args, count);
}

static Term *stored_value(Checker *checker, const Syntax *syntax) {
    const Reading *reading = term_reading(checker->scope, syntax->dotted);
    const Slot *slot = term_slot(checker->scope, syntax->dotted);
    if (!reading && !slot)
        return NULL;
    Term *term = reading ? term_new(checker, TERM_READING, reading->type, syntax)
                         : term_new(checker, TERM_SLOT, slot->type, syntax);
    term->reading = reading;
    term->slot = slot;
    term->reads = true;
    return term;
}

static Term *member(Checker *checker, const Syntax *syntax) {
    Term *receiver = term_check(checker, syntax->first);
    if (!receiver)
        return NULL;
    bool known = is_query(checker->scope, syntax->text);
    if (known && receiver->sort != TERM_UNKNOWN)
        return call(checker, syntax, syntax->text, receiver);

    // The slip may be in the whole dotted name (message.plcae) or in either half (enmey.at).
    Spelling whole = {.typed = syntax->dotted ? syntax->dotted : ""};
    Spelling half = {.typed = syntax->text};
    offer_queries(checker->scope, &half);
    if (syntax->dotted)
        offer_all(checker->scope, &whole);
    bool near_whole = whole.best && strchr(whole.best, '.');
    if (receiver->sort == TERM_UNKNOWN)
        return term_unknown(checker, near_whole ? syntax : syntax->first);
    if (near_whole && (!*spelling_hint(&half) || whole.distance <= half.distance))
        return term_unknown(checker, syntax);
    return term_fail(checker, syntax->where, "unknown query '%s'%s", syntax->text,
                     spelling_hint(&half));
}

Term *term_name(Checker *checker, const Syntax *syntax) {
    const char *name = syntax->dotted;
    if (name) {
        Term *value = syntax->called ? NULL : stored_value(checker, syntax);
        if (value)
            return value;
        bool fits = syntax->called || syntax->member ? is_query(checker->scope, name)
                                                     : takes_nothing(checker->scope, name);
        if (fits)
            return call(checker, syntax, name, NULL);
    }
    if (syntax->member)
        return member(checker, syntax);
    if (syntax->called)
        return term_unknown(checker, syntax);
    return term_new(checker, TERM_UNKNOWN, VALUE_NONE, syntax);
}
