// Taking turns. A token has a count, and so many of a group may hold it at once: for themselves, or
// each against a target. With a radius, its holders are also dealt slots round that target.
//
// An agent only says, as it thinks, whether it wants one. Serial code deals them out from what all
// have said, and there is no pool to pay back into: so no death or interruption can lose a token.
#pragma once

#include "features/features.h"

enum { KIND_MAX_TOKENS = 16, TOKEN_MAX_COUNT = 256 };

typedef enum { SHARED_BY_FACTION, SHARED_BY_KIND, SHARED_BY_SQUAD, SHARED_BY_EVERYONE } TokenGroup;

typedef struct {
    Name name;
    const Expr *count, *score;
    const Expr *when, *target, *radius; // each may be NULL
    TokenGroup group;
    float longest_s, rest_s, gap_s;
    uint32_t offset; // of its TokenState
    Where where;
} TokenRule;

typedef struct {
    LIST(TokenRule) rules;
} TokensKind;

#define TOKEN_STATE(FIELD, ARRAY) \
    FIELD(tick, wanted_at, 0) /* since when it has waited or held; 0 if it does not want it */ \
    FIELD(tick, taken_at, 0)  /* 0 if it does not hold it */ \
    FIELD(tick, last_taken_at, 0) \
    FIELD(tick, rests_until, 0) \
    FIELD(handle, target, 0) \
    FIELD(u32, count, TOKEN_MAX_COUNT + 1) \
    FIELD(f32, score, 0) \
    FIELD(f32, radius_m, 0) \
    FIELD(u32, holders, 0) /* in its pool, at the last deal */ \
    FIELD(vec2, slot, 0)   /* from the target */
STATE_STRUCT(TokenState, TOKEN_STATE);

// One agent's part in a deal.
typedef struct {
    const TokenRule *rule;
    TokenState *state;
    uint32_t slot, id, group;
} TokenBid;

// Serial: gives out the tokens that are free.
void tokens_deal(World *world);
// Spreads the holders of one pool round their target.
void tokens_surround(World *world, const TokenBid *holders, uint32_t count);
// Ends a turn, if it has one, and starts its rest.
void token_give_back(Self *self, const TokenRule *rule, const char *cause);
