// An expression's terms as they are kept for explanations, and the values that one run gave them.
#pragma once

#include "mind/expr/term.h"
#include "mind/grounds.h"

typedef struct Clause Clause;
struct Clause {
    TermType sort;
    ValueType type;
    uint32_t index; // among its expression's clauses, each of which follows its parent
    bool reads, asks;
    char sign;                // of arithmetic
    char relation;            // the first letter of that to the part before, in a comparison
    const char *name, *words; // of a slot, a reading or a query
    bool parameter;
    const char *text; // in the source, and not NUL-terminated
    int length;
    Clause *first, *last, *next;
};

// One for each clause. A clause that a short cut passed over has not run.
typedef struct {
    bool ran;
    Cell value;
} Note;

typedef struct {
    const Note *notes;
    Mind *mind;
    Arena *arena;
} Noted;

// "hunger is 0.72, prey.distance is 14.1"
const char *clause_values(const Noted *run, const Clause *root);
void clause_grounds(const Noted *run, const Clause *root, Grounds *grounds);
