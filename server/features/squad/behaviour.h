// A squad's behaviours, as a kind's file gives them: each a list of steps, each of which deals out
// roles. The leader's kind says what is done. Expressions are compiled against one kind, so a
// member answers by the behaviour, step and role of the same names in his own.
#pragma once

#include "load/section.h"

enum {
    SQUAD_MAX_MEMBERS = 8,
    SQUAD_MAX_BEHAVIOURS = 32,
    SQUAD_MAX_STEPS = 32,
    SQUAD_MAX_ROLES = 16
};

// Any expression here may be NULL.
typedef struct {
    Name name, order, topic;
    Name cover, spot, behind;
    const Expr *when, *score, *count, *at, *look, *done, *failed;
    int32_t least;
    bool room, follows, support, stays;
    bool behind_previous;
    Where where;
} SquadRole;

typedef struct {
    Name name;
    LIST(SquadRole) roles;
    const Expr *until;
    float timeout_s;
    int32_t team_size; // 0 for the whole squad
    bool repeats, optional;
    Where where;
} SquadStep;

typedef enum {
    SQUAD_WHEN,
    SQUAD_UNLESS,
    SQUAD_URGENT,
    SQUAD_INTERRUPT,
    SQUAD_CONDITIONS
} SquadCondition;

typedef struct {
    Name name, tell;
    LIST(SquadStep) steps;
    const Expr *conditions[SQUAD_CONDITIONS];
    float priority, timeout_s;
    float pause_s; // negative for the squad's own
    Where where;
} SquadBehaviour;

typedef LIST(SquadBehaviour) SquadBehaviours;

extern const Key squad_behaviour_keys[];

// In the order in which they are tried.
SquadBehaviours squad_load_behaviours(WorldLoad *load, Kind *kind, const Doc *behaviours);
