// Spots: places chosen as targets are, by `when` and `score`. docs/spots.md is the manual.
//
// rule.h has a rule, and judge.h one judgement of it. This is a kind's own `spots`, each of which
// holds its choice from one judgement to the next.
#pragma once

#include "features/features.h"
#include "features/spots/judge.h"

enum { KIND_MAX_SPOTS = 64, SPOT_MAX_AVOIDED = 4 };

#define SPOT_STATE(FIELD, ARRAY) \
    FIELD(flag, holds, 0) \
    FIELD(vec3, at, 0) \
    FIELD(f32, facing_deg, 0) \
    FIELD(u32, cover, 0) \
    FIELD(tick, asked_at, 0) \
    FIELD(tick, judged_at, 0) \
    FIELD(tick, chosen_at, 0) \
    ARRAY(vec3, avoided, SPOT_MAX_AVOIDED, 0) \
    ARRAY(tick, avoided_until, SPOT_MAX_AVOIDED, 0)
STATE_STRUCT(SpotState, SPOT_STATE);

// An agent has one claim at most. Only serial code writes it, so friends may read it at any time.
#define SPOT_CLAIM_STATE(FIELD, ARRAY) \
    FIELD(name, spot, 0) /* none if it has no claim */ \
    FIELD(vec3, at, 0)
STATE_STRUCT(SpotClaim, SPOT_CLAIM_STATE);

Fields spot_fields(void);
Fields spot_claim_fields(void);

typedef struct {
    LIST(SpotRule) rules;
    uint32_t claim_offset;
} SpotsKind;

// NULL if the kind has none of that name.
const SpotRule *spots_rule(const Kind *kind, Name name);

static inline SpotState *spots_state(const Beliefs *self, const SpotRule *rule) {
    return ROW_AT(SpotState, self->mind.row, rule->offset);
}

// Judges afresh, and changes nothing.
const SpotPoint *spots_judge(SpotJudgement *judgement, Beliefs *self, const SpotRule *rule);
// Judges afresh, and holds the result. point_none() if no point passes.
Vec3 spots_choose(Beliefs *self, const SpotRule *rule);
