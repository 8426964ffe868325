// What a checked expression costs to run, and how it changes with the path that it searches for.
#pragma once

#include "mind/expr/parts.h"
#include "mind/expr/term.h"

uint32_t term_effort(const Term *term);
ExprSlope term_slope(const Term *term);
