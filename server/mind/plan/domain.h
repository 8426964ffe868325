// A planning domain as bit sets. An atom is one fact with one value ("at is desk"), so booleans
// and symbols are searched alike. A set of atoms is `words` 64-bit words.
#pragma once

#include "base/list.h"

#include <stdbool.h>

enum {
    PLAN_MAX_ATOMS = 2048,
    PLAN_MAX_ACTIONS = 1024,
    PLAN_MAX_WORDS = PLAN_MAX_ATOMS / 64,
    PLAN_NO_ATOM = PLAN_MAX_ATOMS,
};

typedef struct {
    uint32_t fact, value; // the caller's own numbers
} PlanAtom;

typedef LIST(uint16_t) PlanAtoms;

// Neither list may name a fact twice.
typedef struct {
    PlanAtoms needs, gives;
} PlanRule;

// An action's sets, which lie side by side in this order.
typedef enum {
    PLAN_NEEDS,
    PLAN_GIVES,
    PLAN_UNDOES,   // the other values of the facts that it gives
    PLAN_EXCLUDES, // the other values of the facts that it needs
    PLAN_SETS
} PlanSet;

// Set `arena` and zero the rest, add atoms and rules, and then finish it.
typedef struct {
    Arena *arena;
    LIST(PlanAtom) atoms;
    LIST(PlanRule) rules; // one for each action
    uint32_t words, action_words;
    uint64_t *sets;
    uint64_t *givers; // for each atom, the set of actions that give it
} PlanDomain;

// Finds or adds an atom. PLAN_NO_ATOM if there is no room.
uint32_t plan_domain_atom(PlanDomain *domain, PlanAtom atom);
void plan_domain_finish(PlanDomain *domain);
// A new set in the arena of a finished domain.
uint64_t *plan_domain_set(const PlanDomain *domain, PlanAtoms atoms);

static inline const uint64_t *plan_set(const PlanDomain *domain, uint32_t action, PlanSet which) {
    return domain->sets + ((size_t)action * PLAN_SETS + which) * domain->words;
}

static inline bool plan_has(const uint64_t *set, uint32_t member) {
    return set[member / 64] >> (member % 64) & 1;
}

static inline void plan_add(uint64_t *set, uint32_t member) {
    set[member / 64] |= (uint64_t)1 << (member % 64);
}

static inline bool plan_meet(const uint64_t *a, const uint64_t *b, uint32_t words) {
    uint64_t common = 0;
    for (uint32_t w = 0; w < words; w++)
        common |= a[w] & b[w];
    return common != 0;
}

// Removes the lowest member from word `w` of a set, and returns it. The word must not be empty.
static inline uint32_t plan_take(uint64_t *bits, uint32_t w) {
    uint32_t member = w * 64 + (uint32_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return member;
}
