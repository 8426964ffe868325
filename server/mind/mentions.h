// Where a world's files set and test symbols, and send and await messages. These are gathered from
// every kind while it is compiled, since one kind may wait for what only another gives.
#pragma once

#include "base/list.h"

typedef enum {
    MENTION_SET,       // `entry` may be given `word`. Either is NULL if it cannot be foreseen.
    MENTION_TESTED,    // `entry`, or else a query, is compared with `word`
    MENTION_SENT,      // the message `word`
    MENTION_AWAITED,   // likewise
    MENTION_AS_SYMBOL, // `entry` is true or false, and is used as if it were a symbol
    MENTION_DOUBTFUL,  // `entry` starts as yes, no, on or off, which was taken for true or false
} MentionSort;

typedef struct {
    MentionSort sort;
    const char *entry, *word;
    Where where;
    const char *query_doc; // which may list the query's answers
} Mention;

typedef struct Mentions {
    Arena *arena;
    LIST(Mention) all;
    // What else the kinds have in common while they are compiled; each may be NULL.
    struct ExprCache *compiled;       // see mind/expr/cache.h
    const struct QueryIndex *queries; // see mind/expr/query_index.h
} Mentions;

// Copies the texts. With NULL `mentions` it does nothing.
void mentions_add(Mentions *mentions, Mention mention);
