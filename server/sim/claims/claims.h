// The entries of a world's `expect` that are expressions. Unlike a brain, they may ask for the
// truth, and judging one changes nothing.
#pragma once

#include "sim/defs.h"

typedef enum { CLAIM_ALWAYS, CLAIM_NEVER, CLAIM_EVENTUALLY, CLAIM_MODES } ClaimMode;

typedef struct {
    ClaimMode mode;
    const char *text;
    const Expr *expr;
    const Kind *kind;  // NULL if it is about the world
    const char *agent; // NULL for each living agent of the kind
} Claim;

typedef struct {
    uint32_t agent;   // its id; 0 for the world
    char values[256]; // what the expression read: "hunger is 1"
} ClaimFinding;

// NULL if that entry of `expect` is of another sort.
const Claim *claim_at(const Defs *defs, size_t index);
// Between steps: whether an `always` or a `never` is broken now, or an `eventually` is met.
bool claim_decided(World *world, const Claim *claim, ClaimFinding *out);

// For the loader: the module's definitions, and the queries that only claims have.
typedef LIST(const Claim *) Claims;
extern const QueryDef claim_queries[];
