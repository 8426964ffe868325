// Whether one condition must hold whenever another does.
#pragma once

#include "mind/expr.h"

// True only if their wording shows it. NULL is a condition that always holds.
bool expr_implies(const Expr *given, const Expr *then);
