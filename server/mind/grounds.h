// The parts of one or more expressions that decided them, each as a short sentence.
//
// A query supplies its sentences in its `words`, as up to three forms with | between them:
//   a bool         "it sees $1|it does not see $1"
//   a number       "$1 is # m away|it does not know where $1 is"   the second is for a million
//   anything else  "it has cover|it has no cover|its cover"        set, none, and as an argument
// $1 to $4 are the arguments, # is the answer, and #% is a share as a percentage. A number needs
// only its first form, and an agent or a symbol, which has a name, only the first two.
#pragma once

#include "mind/expr.h"

// What queries answer for "never" and "nowhere".
#define GROUNDS_NEVER 1e6f

typedef struct {
    const void *key; // the same part of the same expression always has the same key; may be NULL
    const char *text;
    const char *agent; // if it only says who someone is: it is left out where another names them
} Ground;

// Zero to start. What it holds is in the arena of the mind's trace.
typedef struct {
    LIST(Ground) list;
    int held; // how many tests passed on the way: a measure of how nearly a condition held
} Grounds;

// Runs an expression exactly as expr_run does, and adds what decided it. `values` is as for
// expr_run_explained, and may be NULL.
Cell grounds_run(Grounds *grounds, const Expr *expr, Mind *mind, const char **values);
// The same for an expression that has been run already: it leaves the random stream as it was.
void grounds_rerun(Grounds *grounds, const Expr *expr, Mind *mind);
// Adds a sentence, unless it is there already.
void grounds_add(Grounds *grounds, Arena *arena, const void *key, const char *text);
void grounds_merge(Grounds *grounds, Arena *arena, const Grounds *more);
// The first few, as "a, b and c"; "" if there are none.
const char *grounds_words(const Grounds *grounds, Arena *arena);

// Why a query's `words` do not fit its result and arguments; NULL if they do.
const char *grounds_check(const QueryDef *query);
// Text from a file, without the prefixes that keep a subtree's names private.
char *grounds_public(Arena *arena, const char *text);
// A name as it is said: "close in" for close_in.
const char *grounds_spoken(Arena *arena, const char *name);
