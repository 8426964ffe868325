// The expressions that a world's kinds have compiled so far. A kind takes another's program if it
// has the same source, and every name that was looked up for it means the same in its own scope.
// Its warnings and mentions are not made again, since a repeat of either adds nothing.
#pragma once

#include "mind/expr/parts.h"

typedef struct ExprCache ExprCache;

// One for each of the functions that compile.
typedef enum {
    FORM_TEXT,
    FORM_VALUE,
    FORM_ARGUMENT,
    FORM_PARTS,
    FORM_SCRIPT,
    FORM_EFFECTS
} ExprForm;

// All that a compiler is given, beside its scope.
typedef struct {
    const Doc *source; // a scalar
    ExprForm form;
    ValueType type;
    const char *symbols;
} ExprRequest;

// It lasts as long as the arena. The programs are in their scopes' arena, which must be the same.
ExprCache *cache_new(Arena *arena);

// What the request gave in a scope like this one. If NULL, compile it and then call cache_keep.
const ExprPart *cache_find(Scope *scope, const ExprRequest *request, size_t *count);
// Keeps nothing if compiling reported an error or declared an entry.
void cache_keep(Scope *scope, const ExprRequest *request, const ExprPart *parts, size_t count);

// The compiler tells each thing that it learns from the scope between those two calls.
void cache_note_slot(const Scope *scope, const char *name, const Slot *slot);
void cache_note_reading(const Scope *scope, const char *name, const Reading *reading);
void cache_note_symbol(const Scope *scope, const char *sort, const char *text, const char *proper);
