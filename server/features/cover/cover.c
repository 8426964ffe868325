#include "features/cover/cover.h"
#include "base/assert.h"
#include "features/spots/report.h"
#include "features/weapons/weapons.h"
#include "mind/trace.h"
#include "sim/state/effects.h"
#include "sim/state/tags.h"

static const float THERE_M = 0.6f;
static const float STRAYED_M = 2;
static const float SPOILED_S = 8;
enum { MOST_LISTED = 1 << 18 }; // for clients to draw, so that the answer fits in a message

STATE_FIELDS(CoverState, COVER_STATE, cover_fields);

typedef struct {
    Handle agent;
    uint32_t before, after;
} CoverClaim;

static Vec3 threat_of(Beliefs *self) {
    const CoverUser *user = self->kind->features[FEATURE_cover];
    return user ? expr_run(user->threat, &self->mind).point : point_none();
}

// Of two who ask for one point in one tick, the lower id has it, and the other thinks again.
static void apply_claim(World *world, const void *data) {
    const CoverClaim *claim = data;
    Handle *claims = cover_claims(world);
    bool present = world_presence(world, claim->agent) != NULL;
    Self self = present ? world_self(world, handle_slot(claim->agent)) : (Self){0};
    CoverState *state = present ? cover_state(&self.beliefs) : NULL;
    uint32_t held = state ? state->point : 0;
    // Since it let go, its squad may have sent it back to the same point.
    if (claim->before && claim->before != held && claims[claim->before - 1] == claim->agent)
        claims[claim->before - 1] = HANDLE_NONE;
    if (!held || held != claim->after)
        return;
    Handle holder = claims[claim->after - 1];
    if (holder == claim->agent || !world_presence(world, holder)) {
        claims[claim->after - 1] = claim->agent;
    } else {
        *state = (CoverState){.lost_at = state->lost_at,
                              .spoiled = claim->after,
                              .spoiled_until = world_after(world, SPOILED_S)};
        self_wake(&self);
    }
}

static void judge(Self *self, Vec3 threat) {
    CoverState *state = cover_state(&self->beliefs);
    const LevelCover *cover = cover_held(&self->beliefs);
    state->good = cover && point_is_set(threat) && cover_shelters(&self->beliefs, cover, threat);
    state->can_fire = state->good && cover_can_fire(&self->beliefs, cover, threat);
}

static CoverClaim change(Self *self, uint32_t point, Vec3 threat) {
    CoverState *state = cover_state(&self->beliefs);
    CoverClaim claim = {self->handle, state->point, point};
    if (point != state->point)
        state->arrived_at = 0;
    state->point = point;
    judge(self, threat);
    return claim;
}

static void queue_change(Self *self, uint32_t point, Vec3 threat) {
    CoverClaim claim = change(self, point, threat);
    if (claim.before != claim.after)
        self_queue(self, apply_claim, &claim, sizeof claim);
}

void cover_grant(Self *self, uint32_t point, Vec3 threat) {
    ASSERT(point <= defs_covers(self->defs)->count);
    CoverClaim claim = change(self, point, threat);
    apply_claim(self->world, &claim);
}

bool cover_sheltered(const Beliefs *self) {
    const CoverState *state = cover_state(self);
    return state && state->point && state->good && state->arrived_at;
}

// Cover that has stopped being any is given up at once.
static void think(Self *self) {
    CoverState *state = cover_state(&self->beliefs);
    if (!state->point)
        return;
    Vec3 threat = threat_of(&self->beliefs);
    judge(self, threat);
    if (state->good)
        return;
    if (state->arrived_at && point_is_set(threat)) {
        state->lost_at = self->mind.now;
        doc_add_point(self_emit(self, "cover_lost"), "at", cover_held(&self->beliefs)->at);
    }
    queue_change(self, 0, threat);
}

// It ducks behind low cover whenever its weapon is down.
static void act(Self *self) {
    const CoverUser *user = self->kind->features[FEATURE_cover];
    bool *ducking = ROW_AT(bool, self->mind.row, user->ducking_offset), duck = false;
    const LevelCover *cover = cover_held(&self->beliefs);
    if (cover) {
        CoverState *state = cover_state(&self->beliefs);
        const CombatState *combat = combat_state(&self->beliefs);
        float away_m = vec3_distance(self->pose->at, cover->at);
        if (!state->arrived_at && away_m < THERE_M)
            state->arrived_at = self->mind.now;
        if (state->arrived_at &&
            away_m > STRAYED_M + (cover->low ? 0 : vec3_distance(cover->at, cover->peek)))
            queue_change(self, 0, point_none());
        duck = cover->low && away_m < THERE_M + 0.2f &&
               !(combat && combat->raised_at == self->mind.now);
    }
    if (duck != *ducking)
        self_tag(self, self->handle, duck ? TAG(crouching) : 0, duck ? 0 : TAG(crouching));
    *ducking = duck;
}

static void ended(Self *self) {
    cover_grant(self, 0, point_none());
}

static Status claim_cover(Self *self, const Value *args) {
    Vec3 threat = threat_of(&self->beliefs);
    uint32_t point = cover_choose(&self->beliefs, threat, args[0].as.symbol);
    if (!point)
        return action_fail(self, "there is no such cover in reach");
    queue_change(self, point, threat);
    cover_state(&self->beliefs)->wish = args[0].as.symbol;
    return STATUS_SUCCESS;
}

static Status leave_cover(Self *self, const Value *args) {
    CoverState *state = cover_state(&self->beliefs);
    if (!state || !state->point)
        return STATUS_SUCCESS;
    if (args[0].as.truth) {
        state->spoiled = state->point;
        state->spoiled_until = world_after(self->world, SPOILED_S);
    }
    queue_change(self, 0, point_none());
    return STATUS_SUCCESS;
}

QUERY(ask_cover) {
    const LevelCover *cover = cover_held(self);
    return cell_point(cover ? cover->at : point_none());
}
QUERY(ask_peek) {
    const LevelCover *cover = cover_held(self);
    return cell_point(!cover ? point_none() : cover->low ? cover->at : cover->peek);
}
QUERY(ask_low) {
    const LevelCover *cover = cover_held(self);
    return cell_bool(cover && cover->low);
}
QUERY(ask_can_fire) {
    return cell_bool(cover_state(self) && cover_state(self)->can_fire);
}
QUERY(ask_in_cover) {
    return cell_bool(cover_sheltered(self));
}
QUERY(ask_time) {
    return cell_number(cover_sheltered(self) ? beliefs_age_s(self, cover_state(self)->arrived_at)
                                             : 0);
}
QUERY(ask_lost) {
    const CoverState *state = cover_state(self);
    return cell_number(beliefs_age_s(self, state ? state->lost_at : 0));
}
QUERY(ask_find) {
    uint32_t point = cover_choose(self, threat_of(self), args[0].symbol);
    return cell_point(point ? defs_covers(self->defs)->points[point - 1]->at : point_none());
}

// Each man favours one side, which changes now and then, so that asking twice gives one answer.
QUERY(ask_dodge_spot) {
    Vec3 at = self->pose->at, floor;
    Vec2 way = vec2_unit(vec3_toward(at, args[0].point));
    uint32_t turn =
        self->agent->id + (uint32_t)maths_floor((float)self->mind.now / self->mind.rate_hz / 7);
    float aside_m = maths_clamp(args[1].number, 0, 50) * (turn % 2 ? 1.0f : -1.0f);
    for (int side = 1; point_is_set(args[0].point) && side >= -1; side -= 2) {
        Vec3 to = vec3_shift(at, vec2_scale((Vec2){-way.y, way.x}, aside_m * (float)side));
        if (space_floor(self->space, to, false, &floor) &&
            space_straight(self->space, at, floor, self->kind->body.radius_m))
            return cell_point(floor);
    }
    return cell_point(point_none());
}

QUERY(ask_distance) {
    const CoverUser *user = self->kind->features[FEATURE_cover];
    return cell_number(user ? user->distance_m : 0);
}

// The cover point that a spot is judging; NULL if it is judging none.
static const LevelCover *judged(const Beliefs *self) {
    const Covers *covers = defs_covers(self->defs);
    uint32_t point =
        self->mind.judging && self->mind.judging->it ? self->mind.judging->it->cover : 0;
    return point && point <= covers->count ? covers->points[point - 1] : NULL;
}

QUERY(ask_spot_faces) {
    return cell_bool(judged(self) && point_is_set(args[0].point) &&
                     cover_faces(judged(self), args[0].point));
}
QUERY(ask_spot_shelters) {
    return cell_bool(judged(self) && point_is_set(args[0].point) &&
                     cover_shelters(self, judged(self), args[0].point));
}
QUERY(ask_spot_can_fire) {
    return cell_bool(judged(self) && point_is_set(args[0].point) &&
                     cover_can_fire(self, judged(self), args[0].point));
}
QUERY(ask_spot_peek) {
    const LevelCover *cover = judged(self);
    return cell_point(!cover ? point_none() : cover->low ? cover->at : cover->peek);
}
QUERY(ask_spot_low) {
    return cell_bool(judged(self) && judged(self)->low);
}

static const QueryDef queries[] = {
    {"cover",
     VALUE_POINT,
     {VALUE_NONE},
     ask_cover,
     "The cover point that it has claimed. A claim lapses when the point stops sheltering it.",
     .words = "it has claimed cover|it has claimed no cover|its cover"},
    {"cover.peek",
     VALUE_POINT,
     {VALUE_NONE},
     ask_peek,
     "Where to stand to fire from the cover that it has claimed.",
     .words =
         "it can fire from beside its cover|it has nowhere to fire from cover|its firing position"},
    {"cover.low",
     VALUE_BOOL,
     {VALUE_NONE},
     ask_low,
     "Whether the cover that it has claimed is fired over, not round.",
     .words = "its cover is low|its cover is not low"},
    {"cover.can_fire",
     VALUE_BOOL,
     {VALUE_NONE},
     ask_can_fire,
     "Whether the cover that it has claimed has a line of fire to the threat.",
     .words = "its cover has a line of fire|it has no line of fire from cover"},
    {"cover.time",
     VALUE_NUMBER,
     {VALUE_NONE},
     ask_time,
     "Seconds for which it has been in the cover that it has claimed.",
     .words = "it has been in cover for # s"},
    {"cover.lost_age",
     VALUE_NUMBER,
     {VALUE_NONE},
     ask_lost,
     "Seconds since cover that it was in was flanked or destroyed.",
     .words = "it lost its cover # s ago|it has never lost its cover"},
    {"in_cover",
     VALUE_BOOL,
     {VALUE_NONE},
     ask_in_cover,
     "Whether it has reached its cover.",
     .words = "it is in cover|it is not in cover"},
    {"find_cover",
     VALUE_POINT,
     {VALUE_SYMBOL},
     ask_find,
     "The point that claim_cover would take, or none. It searches paths, so keep it to checks.",
     "wish",
     .effort = 8 * EFFORT_PATH,
     .symbols = "wish",
     .words = "it can find '$1' cover|it finds no free '$1' cover|the '$1' cover that it found"},
    {"cover.liked_range",
     VALUE_NUMBER,
     {0},
     ask_distance,
     "How far from the threat its kind likes to fight.",
     .words = "it likes to fight from # m"},
    {"spot.faces",
     VALUE_BOOL,
     {VALUE_POINT},
     ask_spot_faces,
     "In a spot: whether `it` is a cover point that faces a threat.",
     "threat",
     .words = "the spot faces $1|the spot does not face $1"},
    {"spot.shelters",
     VALUE_BOOL,
     {VALUE_POINT},
     ask_spot_shelters,
     "In a spot: whether `it` is a cover point that would hide it from a threat.",
     "threat",
     .words = "the spot shelters it from $1|the spot does not shelter it from $1",
     .effort = EFFORT_SIGHT},
    {"spot.can_fire",
     VALUE_BOOL,
     {VALUE_POINT},
     ask_spot_can_fire,
     "In a spot: whether `it` is a cover point with a line of fire to a threat.",
     "threat",
     .words = "it could fire at $1 from the spot|it could not fire at $1 from the spot",
     .effort = EFFORT_SIGHT},
    {"spot.peek",
     VALUE_POINT,
     {0},
     ask_spot_peek,
     "In a spot: where to stand to fire from `it`; none unless that is a cover point.",
     .words = "the spot is cover|the spot is no cover|the spot's firing place"},
    {"spot.low",
     VALUE_BOOL,
     {0},
     ask_spot_low,
     "In a spot: whether `it` is cover that is fired over.",
     .words = "the spot is low cover|the spot is not low cover"},
    {"dodge_spot",
     VALUE_POINT,
     {VALUE_POINT, VALUE_NUMBER},
     ask_dodge_spot,
     "A place that far to one side of the line to a threat, with nothing in the way; or none.",
     "threat, metres",
     .words = "it has room to step $2 m aside|it has no room to step $2 m aside|a step aside"},
    {0},
};

static const ActionDef actions[] = {
    {"claim_cover",
     "Claims the best free cover against the threat, to go to as `cover`. Fails if there is none.",
     {{"wish", VALUE_SYMBOL, "'near'",
       "`near` is the soonest reached, `firing` has a line of fire, `forward` is nearer the threat "
       "or round its side, and `back` is further off. The first two keep a claim that will do. A "
       "kind's `wishes` can add more.",
       "wish"}},
     AT_ONCE(claim_cover)},
    {"leave_cover",
     "Gives up its claim.",
     {{"spoiled", VALUE_BOOL, "false", "Keep away from that point for a while."}},
     AT_ONCE(leave_cover)},
    {0},
};

static void report_choice(Self *self, Doc *out) {
    SpotJudgement judgement;
    if (cover_judge(&judgement, &self->beliefs, threat_of(&self->beliefs),
                    cover_state(&self->beliefs)->wish))
        spot_report(&judgement, out);
}

static void inspect(Self *self, Doc *out) {
    const LevelCover *cover = cover_held(&self->beliefs);
    if (!cover)
        return;
    Doc *map = doc_add_map(out, "cover");
    doc_add_point(map, "at", cover->at);
    doc_add_point(map, "peek", cover->low ? cover->at : cover->peek);
    doc_add_bool(map, "reached", cover_sheltered(&self->beliefs));
    doc_add_bool(map, "can_fire", cover_state(&self->beliefs)->can_fire);
    report_choice(self, out);
}

static void explain(Self *self) {
    const LevelCover *cover = cover_held(&self->beliefs);
    if (!cover)
        return;
    trace_line(&self->mind, 0, TRACE_NOTE, (Where){0},
               "it %s %s cover at [%.1f, %.1f], with %s line of fire",
               cover_sheltered(&self->beliefs) ? "is in" : "has claimed",
               cover->low ? "low" : "high", cover->at.x, cover->at.y,
               cover_state(&self->beliefs)->can_fire ? "a" : "no");
    report_choice(self, NULL);
}

static void describe(const Defs *defs, Doc *out) {
    const Covers *covers = &((const CoverDefs *)defs->features[FEATURE_cover])->covers;
    Doc *list = doc_add_list(out, "cover");
    uint32_t listed = covers->count < MOST_LISTED ? covers->count : MOST_LISTED;
    for (uint64_t i = 0; i < listed; i++) {
        const LevelCover *cover = covers->points[i * covers->count / listed];
        Doc *item = doc_add_map(list, NULL);
        doc_add_point(item, "at", cover->at);
        doc_add_float(item, "facing", cover->facing_deg);
        doc_add_bool(item, "low", cover->low);
    }
    doc_add_int(out, "cover_count", covers->count);
}

extern const LoadSection cover_section;

const Feature cover_feature = {.name = "cover",
                               .keys = &cover_section,
                               .actions = actions,
                               .queries = queries,
                               .ended = ended,
                               .think = think,
                               .act = act,
                               .inspect = inspect,
                               .explain = explain,
                               .describe = describe};
