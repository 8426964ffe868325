// Types each sort of syntax. Names are in names.c, and conversions in convert.c.
#include "mind/expr/lint.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Term *term_new(Checker *checker, TermType sort, ValueType type, const Syntax *source) {
    Term *term = ARENA_NEW(checker->arena, Term, 1);
    *term = (Term){.sort = sort, .type = type, .source = source};
    return term;
}

Term *term_add(Checker *checker, Term *term, Term *part) {
    if (!term || !part)
        return NULL;
    LIST_PUSH_IN(checker->arena, term->parts, part);
    term->reads = term->reads || part->reads;
    return term;
}

Term *term_constant(Checker *checker, Value value, const Syntax *source) {
    Term *term = term_new(checker, TERM_CONSTANT, value.type, source);
    term->value = value.as;
    return term;
}

Term *term_fail(Checker *checker, Where where, const char *format, ...) {
    Error error;
    va_list args;
    va_start(args, format);
    vsnprintf(error.message, sizeof error.message, format, args);
    va_end(args);
    report_error(checker->scope->report, where, "%s", error.message);
    return NULL;
}

static Term *check_as(Checker *checker, const Syntax *syntax, ValueType wanted) {
    return term_convert(checker, term_check(checker, syntax), wanted, NULL);
}

// Adds each of the syntax's parts, as `wanted`.
static Term *with_parts(Checker *checker, Term *term, ValueType wanted) {
    for (const Syntax *part = term->source->first; term && part; part = part->next)
        term = term_add(checker, term, check_as(checker, part, wanted));
    return term;
}

static Term *number(Checker *checker, float value, const Syntax *source) {
    return term_constant(checker, (Value){VALUE_NUMBER, {.number = value}}, source);
}

static Term *check_point(Checker *checker, const Syntax *syntax) {
    if (syntax->count < 2 || syntax->count > 3)
        return term_fail(checker, syntax->where, "a point is [x, y] or [x, y, z]");
    Term *args[3] = {NULL, NULL, number(checker, 0, syntax)};
    size_t count = 0;
    for (const Syntax *part = syntax->first; part; part = part->next) {
        args[count] = check_as(checker, part, VALUE_NUMBER);
        if (!args[count++])
            return NULL;
    }
    return term_apply(checker, syntax, "[]", args, 3);
}

// Flat, since only the whole need be a symbol that the world knows.
static Term *add_symbol(Checker *checker, Term *join, Term *part) {
    if (part->sort != TERM_JOIN)
        return term_add(checker, join, term_convert(checker, part, VALUE_SYMBOL, NULL));
    for (size_t i = 0; i < part->parts.count; i++)
        join = term_add(checker, join, part->parts.items[i]);
    return join;
}

static Term *arithmetic(Checker *checker, const Syntax *source, char sign, Term *a, Term *b) {
    if (!a || !b)
        return NULL;
    if (sign == '+' && a->type == VALUE_SYMBOL && b->type == VALUE_SYMBOL) {
        Term *join = term_new(checker, TERM_JOIN, VALUE_SYMBOL, source);
        return add_symbol(checker, add_symbol(checker, join, a), b);
    }
    if (!strchr("+-*/", sign) || term_distance(checker, a, VALUE_NUMBER) < 0 ||
        term_distance(checker, b, VALUE_NUMBER) < 0)
        return term_apply(checker, source, (char[]){sign, 0}, (Term *[]){a, b}, 2);
    Term *term = term_new(checker, TERM_ARITHMETIC, VALUE_NUMBER, source);
    term->sign = sign;
    term = term_add(checker, term, term_convert(checker, a, VALUE_NUMBER, NULL));
    return term_add(checker, term, term_convert(checker, b, VALUE_NUMBER, NULL));
}

static Term *check_prefix(Checker *checker, const Syntax *syntax) {
    if (*syntax->text == '!')
        return with_parts(checker, term_new(checker, TERM_NOT, VALUE_BOOL, syntax), VALUE_BOOL);
    Term *operand = term_check(checker, syntax->first);
    if (!operand)
        return NULL;
    if (*syntax->text != '~' && term_distance(checker, operand, VALUE_NUMBER) >= 0)
        return arithmetic(checker, syntax, *syntax->text, number(checker, 0, syntax), operand);
    return term_apply(checker, syntax, syntax->text, &operand, 1);
}

// a .. b .. c is one term, since only the whole need be a symbol that the world knows.
static Term *add_joined(Checker *checker, Term *join, const Syntax *syntax) {
    if (syntax->type == SYNTAX_INFIX && *syntax->text == '.') {
        join = add_joined(checker, join, syntax->first);
        return join ? add_joined(checker, join, syntax->last) : NULL;
    }
    Term *part = check_as(checker, syntax, VALUE_NONE);
    if (part && part->type != VALUE_SYMBOL && part->type != VALUE_NUMBER)
        return term_fail(checker, syntax->start_where, "'..' joins symbols and numbers, not %s",
                         value_type_name(part->type));
    return term_add(checker, join, part);
}

static Term *check_infix(Checker *checker, const Syntax *syntax) {
    bool both = strcmp(syntax->text, "&&") == 0;
    if (both || strcmp(syntax->text, "||") == 0)
        return with_parts(checker, term_new(checker, both ? TERM_AND : TERM_OR, VALUE_BOOL, syntax),
                          VALUE_BOOL);
    if (*syntax->text == '.')
        return add_joined(checker, term_new(checker, TERM_JOIN, VALUE_SYMBOL, syntax), syntax);
    Term *left = term_check(checker, syntax->first);
    Term *right = left ? term_check(checker, syntax->last) : NULL;
    return arithmetic(checker, syntax, *syntax->text, left, right);
}

// Reports two known types that have nothing in common. Unknown ones are left to term_convert.
static bool agree(Checker *checker, const Term *a, const Term *b, Where where, const char *what) {
    if (!a->type || !b->type || term_common_type(checker, a, b))
        return true;
    term_fail(checker, where, "cannot %s %s and %s", what, value_type_name(a->type),
              value_type_name(b->type));
    return false;
}

static Term *check_comparison(Checker *checker, const Syntax *syntax) {
    Term *term = term_new(checker, TERM_COMPARE, VALUE_BOOL, syntax);
    if (!term_add(checker, term, term_check(checker, syntax->first)))
        return NULL;
    bool ordered = false;
    for (const Syntax *part = syntax->first->next; part; part = part->next) {
        if (!term_add(checker, term, term_check(checker, part)))
            return NULL;
        ordered = ordered || strchr("<>", *part->relation);
    }
    Term **parts = term->parts.items;
    lint_symbol_use(checker, parts[0]->slot, parts[1]);
    lint_symbol_use(checker, parts[1]->slot, parts[0]);
    if (!ordered && !agree(checker, parts[0], parts[1], syntax->where, "compare"))
        return NULL;
    ValueType type = ordered ? VALUE_NUMBER : term_common_type(checker, parts[0], parts[1]);
    for (size_t i = 0; i < term->parts.count; i++) {
        parts[i] = term_convert(checker, parts[i], type, NULL);
        if (!parts[i])
            return NULL;
        type = parts[i]->type;
    }
    return term;
}

static Term *check_choice(Checker *checker, const Syntax *syntax) {
    Term *term = term_new(checker, TERM_CHOICE, VALUE_NONE, syntax);
    term = term_add(checker, term, check_as(checker, syntax->first, VALUE_BOOL));
    for (const Syntax *part = syntax->first->next; term && part; part = part->next)
        term = term_add(checker, term, term_check(checker, part));
    if (!term)
        return NULL;
    Term **parts = term->parts.items;
    term->type = term_common_type(checker, parts[1], parts[2]);
    return agree(checker, parts[1], parts[2], syntax->where, "choose between") ? term : NULL;
}

static const Slot *declare(Checker *checker, const Syntax *name, Term **value) {
    if ((*value)->source->type == SYNTAX_NONE) {
        term_fail(checker, name->start_where,
                  "'none' does not say what type '%s' is; declare it under 'blackboard'",
                  name->dotted);
        return NULL;
    }
    *value = term_convert(checker, *value, VALUE_NONE, NULL);
    if (!*value)
        return NULL;
    return scope_declare(checker->scope, name->dotted + (*name->dotted == '@'),
                         value_empty((*value)->type), false, name->start_where);
}

static Term *not_assignable(Checker *checker, const Syntax *name) {
    Term *term = check_as(checker, name, VALUE_NONE);
    if (term)
        term_fail(checker, name->start_where, "'%s' can be read but not set", name->dotted);
    return NULL;
}

static Term *check_assignment(Checker *checker, const Syntax *syntax) {
    char sign = *syntax->text;
    if (!checker->script)
        return term_fail(checker, syntax->where, "'%s' sets a value, which only a script may do%s",
                         syntax->text, sign == '=' ? "; to compare, write '=='" : "");
    const Syntax *name = syntax->first;
    Term *value = term_check(checker, syntax->last);
    if (!value)
        return NULL;
    const Slot *slot = term_slot(checker->scope, name->dotted);
    if (term_reading(checker->scope, name->dotted) || (!slot && sign != ':'))
        return not_assignable(checker, name);
    if (!slot && !(slot = declare(checker, name, &value)))
        return NULL;
    lint_symbol_use(checker, slot, value);
    if (sign != ':' && sign != '=')
        value = arithmetic(checker, syntax, sign, term_check(checker, name), value);
    Term *term = term_new(checker, TERM_STORE, slot->type, syntax);
    term->slot = slot;
    term->reads = true;
    return term_add(checker, term, term_convert(checker, value, slot->type, NULL));
}

static Term *check_script(Checker *checker, const Syntax *syntax) {
    Term *term =
        with_parts(checker, term_new(checker, TERM_SCRIPT, VALUE_NONE, syntax), VALUE_NONE);
    if (term && term->parts.count)
        term->type = term->parts.items[term->parts.count - 1]->type;
    return term;
}

static Term *check_text(Checker *checker, const Syntax *syntax) {
    Name symbol = names_intern(checker->scope->names, syntax->text);
    return term_constant(checker, (Value){VALUE_SYMBOL, {.symbol = symbol}}, syntax);
}

Term *term_check(Checker *checker, const Syntax *syntax) {
    switch (syntax->type) {
    case SYNTAX_NUMBER: return number(checker, syntax->number, syntax);
    case SYNTAX_BOOL:
        return term_constant(checker, (Value){VALUE_BOOL, {.truth = syntax->number != 0}}, syntax);
    case SYNTAX_NONE: return term_constant(checker, value_empty(VALUE_NONE), syntax);
    case SYNTAX_TEXT: return check_text(checker, syntax);
    case SYNTAX_NAME: return term_name(checker, syntax);
    case SYNTAX_POINT: return check_point(checker, syntax);
    case SYNTAX_PREFIX: return check_prefix(checker, syntax);
    case SYNTAX_INFIX: return check_infix(checker, syntax);
    case SYNTAX_COMPARE: return check_comparison(checker, syntax);
    case SYNTAX_CHOICE: return check_choice(checker, syntax);
    case SYNTAX_ASSIGN: return check_assignment(checker, syntax);
    default: return check_script(checker, syntax);
    }
}
