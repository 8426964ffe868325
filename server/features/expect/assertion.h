// The entries of a world's `expect` that are expressions. Unlike a brain, they may ask for the
// truth, and judging one changes nothing.
#pragma once

#include "sim/defs/defs.h"

typedef enum {
    ASSERTION_ALWAYS,
    ASSERTION_NEVER,
    ASSERTION_EVENTUALLY,
    ASSERTION_MODES
} AssertionMode;

typedef struct {
    AssertionMode mode;
    const char *text;
    const Expr *expr;
    const Kind *kind;  // NULL if it is about the world
    const char *agent; // NULL for each living agent of the kind
} Assertion;

typedef struct {
    uint32_t agent;   // its id; 0 for the world
    char values[256]; // what the expression read: "hunger is 1"
} AssertionFinding;

// NULL if that entry of `expect` is of another sort.
const Assertion *assertion_at(const Defs *defs, size_t index);
// Between steps: whether an `always` or a `never` is broken now, or an `eventually` is met.
bool assertion_decided(World *world, const Assertion *assertion, AssertionFinding *out);

// For the loader: the feature's definitions, and the queries that only assertions have.
typedef LIST(const Assertion *) Assertions;
extern const QueryDef assertion_queries[];
