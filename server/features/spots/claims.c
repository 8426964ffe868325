#include "features/spots/claims.h"

#include "base/sort.h"
#include "features/cover/cover.h"
#include "sim/perception/known.h"
#include "sim/state/action_args.h"
#include "sim/state/presence.h"

static const float EARSHOT_M = 60;
static const float AT_M = 2, UNWANTED_S = 2;

static SpotClaim *claim_in(const Kind *kind, const uint8_t *row) {
    const SpotsKind *spots = kind->features[FEATURE_spots];
    return spots ? ROW_AT(SpotClaim, (uint8_t *)row, spots->claim_offset) : NULL;
}

static bool is_nearer(const void *a, const void *b, const void *context) {
    const Vec3 *at = context;
    return vec3_distance(*(const Vec3 *)a, *at) < vec3_distance(*(const Vec3 *)b, *at);
}

static void add_claim(SpotJudgement *judgement, Vec3 at) {
    judgement->claim_count =
        (uint32_t)SORT_INSERT(judgement->claims, judgement->claim_count, SPOT_MAX_CLAIMS, &at,
                              is_nearer, &judgement->self->pose->at);
}

static void add_friends_claim(void *context, const Kind *kind, const uint8_t *row) {
    const SpotClaim *claim = claim_in(kind, row);
    if (claim && claim->spot)
        add_claim(context, claim->at);
}

// Of a stranger's claim, it knows only if it has him in mind.
static void add_cover_claims(SpotJudgement *judgement) {
    const Beliefs *self = judgement->self;
    const Handle *holders = ROW_AT(const Handle, self->board, defs_covers(self->defs)->claims);
    for (const SpotPoint *point = judgement->points; point != judgement->points + judgement->count;
         point++) {
        Handle holder = point->cover ? holders[point->cover - 1] : HANDLE_NONE;
        const Kind *kind = holder && holder != self->handle ? beliefs_kind(self, holder) : NULL;
        if (kind && (defs_relation(self->defs, self->kind, kind) == RELATION_FRIEND ||
                     memory_find(self, holder)))
            add_claim(judgement, point->at);
    }
}

void spot_gather_claims(SpotJudgement *judgement) {
    if (judgement->rule->apart_m <= 0 || !judgement->count)
        return;
    known_friends_rows(judgement->self, EARSHOT_M, add_friends_claim, judgement);
    add_cover_claims(judgement);
}

static void write_claim(Self *self, const SpotRule *rule) {
    const SpotState *state = spots_state(&self->beliefs, rule);
    SpotClaim *claim = claim_in(self->kind, self->mind.row);
    if (state->holds)
        *claim = (SpotClaim){rule->name, state->at};
    else if (claim->spot == rule->name)
        *claim = (SpotClaim){0};
}

Vec3 spot_grant(Self *self, const SpotRule *rule) {
    world_index(self->world);
    Vec3 at = spots_choose(&self->beliefs, rule);
    write_claim(self, rule);
    return at;
}

typedef struct {
    Handle agent;
    const SpotRule *rule; // NULL to give the claim up
} ClaimChange;

typedef struct {
    Vec3 at;
    float apart_m;
    bool found;
} Clash;

static void find_clash(void *context, const Kind *kind, const uint8_t *row) {
    Clash *clash = context;
    const SpotClaim *claim = claim_in(kind, row);
    clash->found |= claim && claim->spot && vec3_distance(claim->at, clash->at) < clash->apart_m;
}

// Of two who choose one point in one tick, the lower id has it. The other chooses again here, and
// an action that he has just started towards the first point is turned to the second.
static void apply_change(World *world, const void *data) {
    const ClaimChange *change = data;
    if (!world_presence(world, change->agent))
        return;
    Self self = world_self(world, handle_slot(change->agent));
    if (!change->rule) {
        *claim_in(self.kind, self.mind.row) = (SpotClaim){0};
        return;
    }
    const SpotState *state = spots_state(&self.beliefs, change->rule);
    Clash clash = {state->at, change->rule->apart_m};
    world_index(world);
    if (state->holds)
        known_friends_rows(&self.beliefs, EARSHOT_M, find_clash, &clash);
    if (clash.found)
        action_args_replace_point(self.act, clash.at, spots_choose(&self.beliefs, change->rule));
    write_claim(&self, change->rule);
}

void spot_queue_claim(Beliefs *self, const SpotRule *rule) {
    const SpotState *state = spots_state(self, rule);
    const SpotClaim *claim = claim_in(self->kind, self->mind.row);
    bool claimed = claim->spot == rule->name;
    if (state->holds ? !claimed || vec3_distance(claim->at, state->at) > 0 : claimed)
        beliefs_queue(self, apply_change, &(ClaimChange){self->handle, rule}, sizeof(ClaimChange));
}

void spot_review_claim(Self *self) {
    const SpotClaim *claim = claim_in(self->kind, self->mind.row);
    const SpotRule *rule = claim->spot ? spots_rule(self->kind, claim->spot) : NULL;
    if (!rule || vec3_distance(self->pose->at, claim->at) < AT_M ||
        (self->act->intent == INTENT_GO_TO && vec3_distance(self->act->to, claim->at) < AT_M) ||
        world_age_s(self->world, spots_state(&self->beliefs, rule)->asked_at) < UNWANTED_S)
        return;
    self_queue(self, apply_change, &(ClaimChange){self->handle}, sizeof(ClaimChange));
}
