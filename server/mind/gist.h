// What matters in a think, for the short answer of `why`. A trace (mind/trace.h) has everything;
// beside it, brains note what ended, what they chose, and why each other option lost.
#pragma once

#include "mind/grounds.h"

typedef enum {
    GIST_ENDED,  // something happened to what it was doing
    GIST_CHOSEN, // a goal, state, action or node that is in force
    GIST_RIVAL,  // one that is not
} GistRole;

typedef struct {
    GistRole role;
    const char *name;
    Where where;
    const char *lead; // what became of it, such as "has no plan"; may be NULL
    Grounds grounds;
    float nearness; // of a rival: the highest is shown, and one of 0 only if it is asked about
} Gist;

typedef struct Gists {
    LIST(Gist) list;
} Gists;

// Test this first, since the words are dear.
static inline bool gist_wanted(const Mind *mind) {
    return mind->trace && mind->gists;
}

// Copies what may not outlast the definitions. Does nothing unless it is wanted.
void gist_add(Mind *mind, Gist gist);
// Adds one whose grounds are those of a condition that has just been run; it may be NULL.
void gist_because(Mind *mind, Gist gist, const Expr *condition);
// Adds that an action has failed, in the host's words.
void gist_failure(Mind *mind, const char *name, Where where);
// "LEAD: GROUNDS"
const char *gist_words(const Gist *gist, Arena *arena);

// The lead of a rival whose condition does not hold.
#define GIST_INAPT "does not apply"
// The leads of what a planner has chosen.
#define GIST_GOAL "goal"
#define GIST_STEP "step"
#define GIST_LATER "later"
