// What a kind does beside its brains: choosing targets, drifting drives, and using abilities.
#pragma once

#include "mind/call.h"

#define TARGET_USUAL_SCORE "-it.distance"

// A scored rule that keeps one remembered subject in a blackboard entry.
typedef struct {
    const Slot *slot;
    const Expr *when, *score;
    // If `when` begins `it.is(aspect)`, and kinds alone settle that: the answer for each kind.
    const bool *kinds;
    float keep, hold_s;
    bool dead;
    bool plain;      // nothing comes of not judging a subject that cannot win
    bool nearest;    // it is plain, and its score is the usual one
    uint32_t offset; // of the Tick when it last chose
} TargetRule;

// A blackboard entry that starts from an expression, or drifts.
typedef struct {
    const Slot *slot;
    const Expr *start, *rate;
    float least, most;
} Drive;

typedef struct {
    const Call *const *items;
    uint32_t count;
} Calls;

// A condition under which an ability is refused, and what a player is then told.
typedef struct {
    const char *words;
    const Expr *when;
} Refusal;

typedef struct {
    const char *when, *cooldown, *moved, *interrupted;
} AbilityReasons;

typedef struct {
    Name name;
    const char *key, *doc;
    LIST(Refusal) refusals;
    AbilityReasons reasons;
    const Expr *when;
    float cooldown_s;
    Calls calls;     // only the last may last
    uint32_t offset; // of the Tick when it is ready again
} Ability;
