// The second step of compiling an expression: a syntax tree into terms, with names resolved, types
// checked and conversions written out. Each function reports a mistake and returns NULL.
#pragma once

#include "mind/expr/syntax.h"
#include "mind/scope.h"

typedef enum {
    TERM_CONSTANT,
    TERM_UNKNOWN, // a word that means nothing, unless a symbol turns out to be wanted
    TERM_SLOT,
    TERM_READING,
    TERM_QUERY,
    TERM_ARITHMETIC, // on two numbers
    TERM_NOT,
    TERM_TRUTH, // its part as a condition
    TERM_AND,
    TERM_OR,
    TERM_COMPARE,
    TERM_CHOICE,
    TERM_JOIN,
    TERM_STORE,
    TERM_SCRIPT,
} TermType;

typedef struct Term Term;
struct Term {
    TermType sort;
    ValueType type; // VALUE_NONE until term_convert settles what `none` or a word stands for
    const Syntax *source;
    LIST(Term *) parts;
    Cell value;
    const Slot *slot;
    const Reading *reading;
    const QueryDef *query;
    char sign;  // of arithmetic
    bool reads; // it, or a part, depends on more than constants
    bool asks;  // a query of the host's, not a built-in function
};

typedef struct {
    Scope *scope;
    Arena *arena; // for terms
    bool script;
} Checker;

// The result must pass through term_convert before it is used. A NULL term passes through too.
Term *term_check(Checker *checker, const Syntax *syntax);
// `wanted` may be VALUE_NONE, to settle a term in its own type. `symbols` is as in QueryDef.
Term *term_convert(Checker *checker, Term *term, ValueType wanted, const char *symbols);

// What check.c, names.c and convert.c share.
Term *term_new(Checker *checker, TermType sort, ValueType type, const Syntax *source);
// NULL if either is.
Term *term_add(Checker *checker, Term *term, Term *part);
Term *term_constant(Checker *checker, Value value, const Syntax *source);
Term *term_fail(Checker *checker, Where where, const char *format, ...) PRINTF_LIKE(3, 4);
// How far a term is from a type: 0 if it has it, more for each conversion, and -1 if it cannot.
int term_distance(const Checker *checker, const Term *term, ValueType wanted);
// The type that both can take, or VALUE_NONE.
ValueType term_common_type(const Checker *checker, const Term *a, const Term *b);
Term *term_name(Checker *checker, const Syntax *syntax);
Term *term_unknown(Checker *checker, const Syntax *syntax);
// The blackboard entry that a name stands for, if any.
const Slot *term_slot(const Scope *scope, const char *name);
const Reading *term_reading(const Scope *scope, const char *name);
// Applies the query, function or operator of that name which suits the arguments best.
Term *term_apply(Checker *checker, const Syntax *source, const char *name, Term **args,
                 size_t count);
// The host's `at(agent)`, if it has one.
const QueryDef *term_place_query(const Scope *scope);

// Operators on points and bits, and conversions, under their signs; ended by a NULL name.
extern const QueryDef term_operators[];
