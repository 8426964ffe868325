// Finds what compiles, and yet cannot be what was meant.
#pragma once

#include "mind/expr.h"
#include "mind/expr/term.h"

// Warns of constants outside a query's range, and notes the symbols that are set and tested.
void lint_term(Checker *checker, const Term *term);
// For a comparison or an assignment about to be checked: notes a bool entry that meets a symbol.
void lint_symbol_use(Checker *checker, const Slot *slot, const Term *other);
// Warns of each statement of a script that sets nothing.
void lint_effects(Scope *scope, const Syntax *tree);
