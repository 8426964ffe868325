// Whether one sense perceives one subject, how strongly, and if not, why.
#include "sim/memory.h"
#include "sim/scenery.h"
#include "sim/senses.h"

// Below these shares, light and smoke blind a cone that detects at once, and all the modifiers
// together blind one that builds a signal.
static const float FAINTEST_AT_ONCE = 0.15f, FAINTEST_BUILDING = 0.02f;
static const float WALKING_MPS = 2;
static const float GAIT_ALARM[GAIT_COUNT] = {0.5f, 1, 2};
enum { MOST_BARRIERS = 4 };

static bool is_thought_alive(const Self *self, const Presence *subject) {
    const Percept *percept = memory_find(self, subject->handle);
    return percept && !(percept->tags & TAG(dead));
}

bool senses_notices(const Self *self, const Sense *sense, const Presence *subject) {
    if (subject->tags & TAG(dead))
        return sense->tags & TAG(dead) ||
               (sense->kinds[subject->kind->index] && is_thought_alive(self, subject));
    return sense->kinds[subject->kind->index] ||
           (subject->tags & sense->tags && memory_seen_tags(self, subject) & sense->tags);
}

Verdict senses_readiness(const Self *self, const Sense *sense) {
    if (sense->delay_s > 0 &&
        (int64_t)self->mind.now - self->agent->born_at <= defs_ticks(self->defs, sense->delay_s))
        return VERDICT_STARTING;
    return self->mind.now < *ROW_AT(Tick, self->mind.row, sense->offset) ? VERDICT_KNOCKED_OUT
                                                                         : VERDICT_PERCEIVED;
}

float senses_cone_deg(const Self *self, const Cone *cone) {
    bool looking = cone->follows_look && self->mind.now < self->agent->look_until;
    return cone->offset_deg + (looking ? vec2_angle(vec3_toward(self->pose->at, self->agent->look))
                                       : self->pose->facing_deg);
}

static float weigh(float weight, float value) {
    return maths_max(0, 1 + weight * (value - 1));
}

static bool cone_holds(const Self *self, const Cone *cone, Vec3 line) {
    float flat_m = vec2_length(vec3_flat(line));
    return vec2_dot(vec2_heading(senses_cone_deg(self, cone)), vec3_flat(line)) >=
               cone->cos_half * flat_m &&
           flat_m >= cone->cos_half_vertical * vec3_length(line);
}

// Finds the strongest cone that holds the subject, and its gain before the other modifiers.
static Verdict choose_cone(const Self *self, const Sense *sense, Vec3 line, Judgement *out) {
    Verdict verdict = VERDICT_OUT_OF_RANGE;
    for (const Cone *cone = sense->cones; cone != sense->cones + sense->cone_count; cone++) {
        bool in_range = out->distance_m <= cone->range_m;
        Verdict own = !in_range                      ? VERDICT_OUT_OF_RANGE
                      : cone_holds(self, cone, line) ? VERDICT_PERCEIVED
                                                     : VERDICT_OUT_OF_ANGLE;
        float nearness = weigh(sense->weights.distance, 1 - out->distance_m / cone->range_m);
        bool better = !out->cone;
        if (out->cone && own != verdict)
            better = own == VERDICT_PERCEIVED || verdict == VERDICT_OUT_OF_RANGE;
        else if (out->cone && own == VERDICT_PERCEIVED)
            better = out->cone->gain > 0 &&
                     (cone->gain == 0 || cone->gain * nearness > out->cone->gain * out->scale);
        else if (out->cone)
            better = in_range ? cone->angle_deg > out->cone->angle_deg
                              : cone->range_m > out->cone->range_m;
        if (better) {
            verdict = own;
            out->cone = cone;
            out->range_m = cone->range_m;
            out->scale = nearness;
        }
    }
    return verdict;
}

static Verdict judge_sight(const Self *self, const Sense *sense, const Presence *subject,
                           float strength, Judgement *out) {
    const World *world = self->world;
    Vec3 eye = vec3_raise(self->pose->at, world->presences[self->slot].top_m),
         top = vec3_raise(subject->at, subject->top_m);
    Verdict verdict = choose_cone(self, sense, vec3_sub(top, eye), out);
    if (verdict != VERDICT_PERCEIVED || !out->cone)
        return verdict;
    if (!scenery_sight(world, eye, top, self->handle, subject->handle, &out->hit))
        return VERDICT_BLOCKED;
    bool torch = subject->tags & TAG(torch) && !(subject->tags & (TAG(hidden) | TAG(dead)));
    if (subject->visibility >= 0 && !torch)
        out->light = subject->visibility;
    else if (sense->weights.light != 0 && !torch)
        out->light = scenery_light(world, subject->at);
    if (sense->weights.smoke != 0)
        out->smoke = scenery_clearness(world, eye, top);
    float clarity =
        weigh(sense->weights.light, out->light) * weigh(sense->weights.smoke, out->smoke);
    if (out->cone->gain == 0) {
        out->scale = clarity * strength;
        return out->scale < FAINTEST_AT_ONCE ? VERDICT_TOO_FAINT : VERDICT_PERCEIVED;
    }
    float motion = maths_min(2, vec2_length(subject->velocity) / WALKING_MPS);
    out->scale *= clarity * strength * weigh(sense->weights.motion, motion) *
                  (torch ? sense->weights.torch : 1) *
                  weigh(sense->weights.stance, subject->tags & TAG(crouching) ? 0 : 1);
    out->gain = out->cone->gain * out->scale;
    return out->scale < FAINTEST_BUILDING ? VERDICT_TOO_FAINT : VERDICT_PERCEIVED;
}

Verdict senses_hear(const Self *self, const Sense *sense, Vec3 at, float radius_m, Judgement *out) {
    // Above low cover, which does not muffle.
    const float ear_m = SPACE_LOW_COVER_M + 0.1f;
    out->distance_m = vec3_distance(self->pose->at, at);
    out->range_m = maths_min(radius_m * sense->acuity, sense->range_m);
    if (out->distance_m > out->range_m)
        return VERDICT_OUT_OF_RANGE;
    if (sense->muffle < 1)
        out->barriers = space_barriers(self->world->space, vec3_raise(self->pose->at, ear_m),
                                       vec3_raise(at, ear_m), MOST_BARRIERS);
    float carries_m = radius_m * sense->acuity;
    for (int i = 0; i < out->barriers; i++)
        carries_m *= sense->muffle;
    out->range_m = maths_min(carries_m, sense->range_m);
    out->scale = 1 - 0.5f * out->distance_m / maths_max(carries_m, 1e-6f);
    return out->distance_m > out->range_m ? VERDICT_BLOCKED : VERDICT_PERCEIVED;
}

static Verdict judge_touch(const Self *self, const Sense *sense, const Presence *subject,
                           Judgement *out) {
    out->range_m = sense->range_m + self->kind->body.radius_m + subject->kind->body.radius_m;
    if (out->distance_m > out->range_m)
        return VERDICT_OUT_OF_RANGE;
    Vec3 hand = vec3_raise(self->pose->at, 0.5f);
    return space_sight(self->world->space, hand, vec3_raise(subject->at, 0.5f), &out->hit)
               ? VERDICT_PERCEIVED
               : VERDICT_BLOCKED;
}

static Verdict judge(const Self *self, const Sense *sense, const Presence *subject,
                     Judgement *out) {
    Verdict verdict = senses_readiness(self, sense);
    if (verdict != VERDICT_PERCEIVED)
        return verdict;
    if (!senses_notices(self, sense, subject))
        return VERDICT_IGNORED;
    bool needs_body = sense->type == SENSE_SIGHT || sense->type == SENSE_TOUCH;
    float strength = subject->tags & TAG(hidden) ? sense->hidden : 1;
    if (strength <= 0 || (needs_body && (subject->tags | self->agent->tags) & TAG(away)))
        return VERDICT_CONCEALED;
    strength *= maths_clamp(*ROW_AT(float, self->mind.row, self->kind->sense_scale), 0, 1000);
    switch (sense->type) {
    case SENSE_SIGHT: return judge_sight(self, sense, subject, strength, out);
    case SENSE_TOUCH: verdict = judge_touch(self, sense, subject, out); break;
    case SENSE_HEARING:
        verdict = subject->noise_m > 0
                      ? senses_hear(self, sense, subject->at, subject->noise_m, out)
                      : VERDICT_STILL;
        out->scale *= GAIT_ALARM[subject->gait];
        break;
    default:
        verdict = out->distance_m > sense->range_m ? VERDICT_OUT_OF_RANGE : VERDICT_PERCEIVED;
        if (verdict == VERDICT_PERCEIVED && sense->type == SENSE_MOTION &&
            vec2_length(subject->velocity) < sense->least_speed_mps)
            verdict = VERDICT_STILL;
    }
    out->scale *= strength;
    out->gain = sense->gain * out->scale;
    return verdict == VERDICT_PERCEIVED && strength <= 0 ? VERDICT_TOO_FAINT : verdict;
}

Judgement senses_judge(const Self *self, const Sense *sense, const Presence *subject) {
    Judgement out = {.distance_m = vec3_distance(self->pose->at, subject->at),
                     .range_m = sense->range_m,
                     .light = 1,
                     .smoke = 1,
                     .scale = 1};
    out.verdict = judge(self, sense, subject, &out);
    return out;
}
