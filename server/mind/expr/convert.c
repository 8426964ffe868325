// Which types turn into which: anything into a condition, true and false into 1 and 0, an agent
// into its place, and a bare word into a symbol.
#include "base/text.h"
#include "mind/expr/cache.h"
#include "mind/expr/term.h"
#include "mind/mentions.h"

static bool is_word(const Term *term) {
    const Syntax *source = term->source;
    return source->type == SYNTAX_NAME && !source->member && !source->called;
}

static bool is_none(const Term *term) {
    return term->sort == TERM_CONSTANT && term->type == VALUE_NONE;
}

// Yes, no, on or off, where it is not a blackboard entry's name.
static bool is_truth_word(const Term *term) {
    return term->sort == TERM_UNKNOWN && is_word(term) && text_truth(term->source->text) >= 0;
}

int term_distance(const Checker *checker, const Term *term, ValueType wanted) {
    if (term->sort == TERM_CHOICE) {
        int a = term_distance(checker, term->parts.items[1], wanted);
        int b = term_distance(checker, term->parts.items[2], wanted);
        return a < 0 || b < 0 ? -1 : a > b ? a : b;
    }
    if (term->type == wanted)
        return 0;
    if (is_none(term))
        return wanted == VALUE_NUMBER ? -1 : wanted == VALUE_AGENT ? 0 : 1;
    if (term->type == VALUE_BOOL && wanted == VALUE_NUMBER)
        return 1;
    if (term->type == VALUE_AGENT && wanted == VALUE_POINT)
        return term_place_query(checker->scope) ? 1 : -1;
    if (wanted == VALUE_SYMBOL)
        return is_word(term) ? 2 : -1;
    return wanted == VALUE_BOOL && (term->sort != TERM_UNKNOWN || is_truth_word(term)) ? 3 : -1;
}

ValueType term_common_type(const Checker *checker, const Term *a, const Term *b) {
    if (a->type == b->type)
        return a->type;
    if (a->type == VALUE_NONE || b->type == VALUE_NONE)
        return a->type == VALUE_NONE ? b->type : a->type;
    // Here a word that has a meaning keeps it, or `mood == hunger` would pass unremarked.
    if (a->type == VALUE_SYMBOL || b->type == VALUE_SYMBOL)
        return VALUE_NONE;
    // The later type is the richer: a number over a bool, a point over an agent.
    ValueType richer = a->type > b->type ? a->type : b->type;
    bool both = term_distance(checker, a, richer) >= 0 && term_distance(checker, b, richer) >= 0;
    return both ? richer : VALUE_NONE;
}

static Term *to_symbol(Checker *checker, const Syntax *source, const char *symbols) {
    Scope *scope = checker->scope;
    const char *text = source->text;
    if (symbols && scope->check_symbol && *text) {
        text = scope->check_symbol(scope, symbols, text, source->where);
        cache_note_symbol(scope, symbols, source->text, text);
    }
    if (!text)
        return NULL;
    Value value = {VALUE_SYMBOL, {.symbol = names_intern(scope->names, text)}};
    return term_constant(checker, value, source);
}

static Term *convert_choice(Checker *checker, Term *term, ValueType wanted, const char *symbols) {
    if (wanted == VALUE_NONE)
        wanted = term->type;
    Term **parts = term->parts.items;
    parts[1] = term_convert(checker, parts[1], wanted, symbols);
    if (!parts[1])
        return NULL;
    term->type = parts[1]->type;
    parts[2] = term_convert(checker, parts[2], term->type, symbols);
    return parts[2] ? term : NULL;
}

Term *term_convert(Checker *checker, Term *term, ValueType wanted, const char *symbols) {
    if (!term)
        return NULL;
    const Syntax *source = term->source;
    if (term->sort == TERM_CHOICE)
        return convert_choice(checker, term, wanted, symbols);
    bool word = is_word(term) && term->type != VALUE_SYMBOL;
    if (wanted == VALUE_SYMBOL && word && term->sort == TERM_SLOT && term->type == VALUE_BOOL)
        mentions_add(checker->scope->mentions, (Mention){MENTION_AS_SYMBOL, term->slot->name});
    if (wanted == VALUE_SYMBOL && (word || source->type == SYNTAX_TEXT))
        return to_symbol(checker, source, symbols);
    if (is_truth_word(term) && wanted <= VALUE_BOOL)
        return term_constant(checker, (Value){VALUE_BOOL, cell_bool(text_truth(source->text))},
                             source);
    if (term->sort == TERM_UNKNOWN)
        return term_unknown(checker, source);
    if (is_none(term) && wanted != VALUE_NUMBER)
        return term_constant(checker, value_empty(wanted ? wanted : VALUE_AGENT), source);
    if (wanted == VALUE_NONE || wanted == term->type)
        return term;
    if (wanted == VALUE_BOOL)
        return term_add(checker, term_new(checker, TERM_TRUTH, VALUE_BOOL, source), term);
    if (term_distance(checker, term, wanted) >= 0)
        return term_apply(checker, source, wanted == VALUE_POINT ? "at" : "(number)", &term, 1);
    // In an inherited rule, the mistake is likely to be where the entry was given its value.
    Where given = term->sort == TERM_SLOT ? term->slot->where : (Where){0};
    bool elsewhere =
        given.file && source->start_where.file && strcmp(given.file, source->start_where.file) != 0;
    return term_fail(checker, source->start_where, "'%.*s' is %s, but %s is needed here%s",
                     (int)(source->end - source->start), source->start, value_type_name(term->type),
                     value_type_name(wanted),
                     elsewhere ? arena_printf(checker->arena, "; it is given at %s:%d", given.file,
                                              (int)given.line)
                               : "");
}
