// Cover points: judging one against where a threat is believed to be, choosing, and claiming.
#pragma once

#include "features/features.h"
#include "features/spots/judge.h"

// The world's points, placed and derived.
typedef struct {
    const LevelCover **points; // the derived ones are the level's
    uint32_t count;
    Points index;
    uint32_t claims; // in the world's row: the Handle of each point's holder
} Covers;

#define COVER_STATE(FIELD, ARRAY) \
    FIELD(u32, point, 0)   /* 1 + the index of the one that it has claimed, or 0 */ \
    FIELD(u32, spoiled, 0) /* likewise: one that it keeps away from for a while */ \
    FIELD(tick, spoiled_until, 0) \
    FIELD(name, wish, 0)       /* by which it chose that point */ \
    FIELD(tick, arrived_at, 0) /* 0 while it is on its way */ \
    FIELD(tick, lost_at, 0)    /* when cover that it was in last went bad */ \
    FIELD(flag, good, 0)       /* these two as judged at its last think */ \
    FIELD(flag, can_fire, 0)
STATE_STRUCT(CoverState, COVER_STATE);
Fields cover_fields(void);

typedef struct {
    const Expr *threat;
    float range_m, distance_m;
    LIST(SpotRule) wishes;
    uint32_t offset;         // of its CoverState
    uint32_t ducking_offset; // of a flag: this feature has made it crouch
} CoverUser;

typedef struct {
    Covers covers;
    Name near, firing; // the wishes that a point already claimed can meet
} CoverDefs;

static inline const Covers *defs_covers(const Defs *defs) {
    return &((const CoverDefs *)defs->features[FEATURE_cover])->covers;
}

static inline Handle *cover_claims(const World *world) {
    return ROW_AT(Handle, world->row, defs_covers(world->defs)->claims);
}

// NULL for a kind that takes no cover.
static inline CoverState *cover_state(const Beliefs *self) {
    const CoverUser *user = self->kind->features[FEATURE_cover];
    return user ? ROW_AT(CoverState, self->mind.row, user->offset) : NULL;
}

// NULL if it has claimed none.
static inline const LevelCover *cover_held(const Beliefs *self) {
    const CoverState *state = cover_state(self);
    return state && state->point ? defs_covers(self->defs)->points[state->point - 1] : NULL;
}

// choice.c: these change nothing.
bool cover_shelters(const Beliefs *self, const LevelCover *cover, Vec3 threat);
bool cover_can_fire(const Beliefs *self, const LevelCover *cover, Vec3 threat);
bool cover_faces(const LevelCover *cover, Vec3 threat);
// 1 + the index of the best free point, or 0. For `near` and `firing`, one that it has and that
// will do.
uint32_t cover_choose(Beliefs *self, Vec3 threat, Name wish);
// The judgement behind that. False, with none made, if the kind has no such wish or there is no
// threat.
bool cover_judge(SpotJudgement *judgement, Beliefs *self, Vec3 threat, Name wish);

// cover.c
// Whether it has reached cover that is still good.
bool cover_sheltered(const Beliefs *self);
// Serial. Gives the agent a point from cover_choose, in place of any that it holds.
void cover_grant(Self *self, uint32_t point, Vec3 threat);
