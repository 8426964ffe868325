// A running world cannot add a symbol, so the texts that `..` can make are added while it loads.
// They are worked out from what each entry starts as, and from what the kind's scripts put in it.
#pragma once

#include "mind/expr/term.h"

// Notes the assignments and joins in an expression that has been checked.
void joins_note(Checker *checker, const Term *term);
// Notes a value that an entry is given from outside any script.
void joins_note_value(Scope *scope, const Slot *slot, Cell value);

// Some of what a scope has noted.
typedef struct {
    const struct Flows *flows;
    size_t start, end;
} FlowSpan;

// What has been noted after `earlier`.
FlowSpan joins_since(const Scope *scope, FlowSpan earlier);
// Notes the same of this scope's entries of the same names, for an expression that it shares.
void joins_repeat(Scope *scope, FlowSpan span);

// Once a kind's last expression is compiled: adds the symbols, and reports any join that has parts
// which cannot be foreseen and fits no symbol of the world's, since it could only ever fail.
void joins_finish(Scope *scope);
