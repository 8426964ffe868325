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

// How a number changes with the one search for a path that it makes. `rate` is 0 unless that is
// plainly in proportion, as in `3 - 0.5 * path_length(it)`.
typedef struct {
    const QueryDef *query;
    float rate;
} ExprSlope;

ExprSlope expr_slope(const Expr *expr);
