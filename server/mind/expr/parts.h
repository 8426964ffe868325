// An expression in pieces, for a caller that runs the cheap ones first, or says which one decided.
#pragma once

#include "mind/expr.h"

typedef struct {
    const Expr *expr;
    float sign; // -1 for a term that is subtracted
} ExprPart;

typedef LIST(ExprPart) ExprParts;

// Appends the sides of a condition's `and`s, or for VALUE_NUMBER the terms of a sum.
void expr_compile_parts(Scope *scope, const Doc *doc, ValueType type, ExprParts *parts);
// The sum of its queries' efforts.
uint32_t expr_effort(const Expr *expr);

// How a number or a condition changes with the one search for a path that it makes. `sign` is -1
// if it plainly never rises, as `3 - min(path_length(it), 9)` or `path_length(it) < 9`; 1 if it
// never falls; and otherwise 0.
typedef struct {
    const QueryDef *query;
    int sign;
} ExprSlope;

ExprSlope expr_slope(const Expr *expr);
