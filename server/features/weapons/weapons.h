// Weapons that are fired or thrown, and what it is like to be on the other end of them.
#pragma once

#include "features/features.h"
#include "sim/action/action.h"

enum { KIND_MAX_WEAPONS = 16, WEAPON_ENDLESS = 1000000 };

typedef struct {
    Name name, cause;
    float range_m, spread_deg, cone_deg, damage;
    float aim_s, interval_s, reload_s;
    float noise_m, suppression;
    int32_t burst, pellets;
    int32_t magazine; // 0 needs no rounds
    int32_t spare;    // WEAPON_ENDLESS never runs out
    bool spares_friends;
    const Kind *throws; // NULL for one that is fired
    float speed_mps, danger_m;
    uint32_t offset; // of its WeaponState
} Weapon;

// Counted as rounds gone, so that a new or resupplied weapon is all zeroes.
#define WEAPON_STATE(FIELD, ARRAY) \
    FIELD(u32, fired, 0) /* from the magazine */ \
    FIELD(u32, spares_used, 0) \
    FIELD(tick, ready_at, 0)
STATE_STRUCT(WeaponState, WEAPON_STATE);

#define COMBAT_STATE(FIELD, ARRAY) \
    FIELD(f32, suppression, 0) /* as it was at suppressed_at */ \
    FIELD(tick, suppressed_at, 0) \
    FIELD(tick, aimed_at, 0) \
    FIELD(handle, aimed_by, 0) \
    FIELD(name, aimed_with, 0) \
    FIELD(tick, raised_at, 0) /* when it last had a weapon up, and so could not duck */ \
    FIELD(tick, shot_at, 0) \
    FIELD(tick, heard_at, 0) /* when its firing last made a noise */
STATE_STRUCT(CombatState, COMBAT_STATE);

// Every creature has these, armed or not.
typedef struct {
    LIST(Weapon) weapons;
    const Weapon *main; // the first that is fired, or NULL
    bool has_gun;       // something that reaches far enough to need cover from
    uint32_t offset;    // of its CombatState
} Arms;

// Names that this feature's code uses, interned when the world is loaded.
typedef struct {
    Name aim, shoot, blind_fire, reload, throw, suppress, blind, landed, flying;
} CombatWords;

Fields weapon_fields(void);
Fields combat_fields(void);

static inline const CombatWords *combat_words(const Defs *defs) {
    return defs->features[FEATURE_weapons];
}

// NULL for a thing.
static inline CombatState *combat_state(const Beliefs *self) {
    const Arms *arms = self->kind->features[FEATURE_weapons];
    return arms ? ROW_AT(CombatState, self->mind.row, arms->offset) : NULL;
}

static inline WeaponState *weapon_state(const Beliefs *self, const Weapon *weapon) {
    return ROW_AT(WeaponState, self->mind.row, weapon->offset);
}

// NAME_NONE gives the main weapon. NULL if there is none.
const Weapon *weapon_named(const Kind *kind, Name name);
int32_t weapon_rounds(const Beliefs *self, const Weapon *weapon);
// From 0 to 1.
float combat_suppression(const Beliefs *self);

static inline bool combat_friends(const Beliefs *self, const Kind *other) {
    return defs_relation(self->defs, self->kind, other) == RELATION_FRIEND;
}

// ballistics.c: what a shot meets. These may run in parallel.
// A standing body's chest is this share of its height, and a weapon is held at this one.
#define COMBAT_CHEST 0.8f
#define COMBAT_MUZZLE 0.9f

// The chest of an agent as believed, or of someone like the shooter standing at a point.
// point_none() if the place is not known.
Vec3 ballistics_mark(const Beliefs *self, Value target);
Vec3 ballistics_muzzle(const Beliefs *self);
// The range, cut short at the edge of the level, beyond which sight lines mean nothing.
float ballistics_reach_m(const Beliefs *self, Vec2 way, float range_m);
// Whether a friend whom it sees or remembers stands in the line of fire.
bool ballistics_knows_friend_in_way(const Beliefs *self, const Weapon *weapon, Vec3 mark);
// Lets those in the line of fire know that they are.
void ballistics_aim(Self *self, const Weapon *weapon, Vec3 mark);
// One round. False, having done nothing, if it would have hit a friend.
bool ballistics_fire(Self *self, const Weapon *weapon, Vec3 mark, float spread_deg, Handle target);

typedef struct {
    Vec3 at;
    float radius_m, damage;
    Name cause;
    Handle source, by;
} Blast;

// An EffectApply, for a Blast.
void ballistics_blast(World *world, const void *data);

// shooting.c
Status shooting_start(Self *self, const Value *args);
Status shooting_step(Self *self, const Value *args);
Status shooting_aim_step(Self *self, const Value *args);
Status shooting_reload_step(Self *self, const Value *args);
Status shooting_resupply(Self *self, const Value *args);
