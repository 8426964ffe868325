// Whether one sense perceives one subject, how strongly, and if not, why.
#include "sim/perception/memory.h"
#include "sim/perception/senses.h"
#include "sim/state/scenery.h"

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

bool senses_notices_tagged(const Self *self, const Sense *sense, const Presence *subject) {
    if (subject->tags & TAG(dead))
        return sense->tags & TAG(dead) ||
               (sense->kinds[subject->kind->index] && is_thought_alive(self, subject));
    return sense->kinds[subject->kind->index] ||
           (subject->tags & sense->tags && memory_seen_tags(self, subject) & sense->tags);
}

float senses_cone_deg(const Self *self, const Cone *cone) {
    bool looking = cone->follows_look && self->mind.now < self->agent->look_until;
    return cone->offset_deg + (looking ? vec2_angle(vec3_toward(self->pose->at, self->agent->look))
                                       : self->pose->facing_deg);
}

static float weigh(float weight, float value) {
    return maths_max(0, 1 + weight * (value - 1));
}

// Finds the strongest cone that holds the subject, and its gain before the other modifiers.
static bool choose_cone(const Outlook *outlook, Vec3 line, Judgement *out) {
    const Sense *sense = outlook->sense;
    float flat_m = vec2_length(vec3_flat(line)), length_m = vec3_length(line), most = -1;
    uint32_t best = 0;
    for (uint32_t i = 0; i < sense->cone_count; i++) {
        const Cone *cone = &sense->cones[i];
        bool holds =
            (out->distance_m <= cone->range_m) &
            (vec2_dot(outlook->cones[i].heading, vec3_flat(line)) >= cone->cos_half * flat_m) &
            (flat_m >= cone->cos_half_vertical * length_m);
        float nearness = weigh(sense->weights.distance, 1 - out->distance_m / cone->range_m);
        float gain = cone->gain > 0 ? cone->gain * nearness : INFINITY;
        best = (holds & (gain > most)) ? i : best;
        most = maths_max(most, holds ? gain : -1);
    }
    if (most < 0)
        return false;
    out->cone = &sense->cones[best];
    out->range_m = out->cone->range_m;
    out->scale = weigh(sense->weights.distance, 1 - out->distance_m / out->range_m);
    return true;
}

// Names the widest cone that reaches so far, or else the longest.
static Verdict nearest_miss(const Sense *sense, Judgement *out) {
    bool reaches = false;
    for (const Cone *cone = sense->cones; cone != sense->cones + sense->cone_count; cone++) {
        bool own = out->distance_m <= cone->range_m;
        if (out->cone && (own != reaches ? reaches
                          : own          ? cone->angle_deg <= out->cone->angle_deg
                                         : cone->range_m <= out->cone->range_m))
            continue;
        reaches = own;
        out->cone = cone;
        out->range_m = cone->range_m;
    }
    return reaches ? VERDICT_OUT_OF_ANGLE : VERDICT_OUT_OF_RANGE;
}

static Verdict judge_sight(const Outlook *outlook, const Presence *subject, float strength,
                           Judgement *out) {
    const Self *self = outlook->self;
    const Sense *sense = outlook->sense;
    const World *world = self->world;
    Vec3 eye = outlook->eye, top = vec3_raise(subject->at, subject->top_m);
    if (!choose_cone(outlook, vec3_sub(top, eye), out))
        return nearest_miss(sense, out);
    if (!scenery_sight(world, eye, top, self->handle, subject->handle,
                       outlook->explains ? &out->hit : NULL))
        return VERDICT_BLOCKED;
    bool torch = subject->tags & TAG(torch) && !(subject->tags & (TAG(hidden) | TAG(dead)));
    if (subject->visibility >= 0 && !torch)
        out->light = subject->visibility;
    else if (sense->weights.light != 0 && !torch)
        out->light = scenery_light(world, subject->at);
    if (sense->weights.smoke != 0 && world->smokes.count)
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

Verdict senses_hear(const Self *self, const Sense *sense, const Vec3 *at, float radius_m,
                    Judgement *out) {
    // Above low cover, which does not muffle.
    const float ear_m = SPACE_LOW_COVER_M + 0.1f;
    out->distance_m = vec3_distance(self->pose->at, *at);
    out->range_m = maths_min(radius_m * sense->acuity, sense->range_m);
    if (out->distance_m > out->range_m)
        return VERDICT_OUT_OF_RANGE;
    out->barriers = sense->muffle < 1
                        ? space_barriers(self->world->space, vec3_raise(self->pose->at, ear_m),
                                         vec3_raise(*at, ear_m), MOST_BARRIERS)
                        : 0;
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

static inline Judgement unjudged(const Self *self, const Sense *sense, const Presence *subject) {
    return (Judgement){.distance_m = vec3_distance(self->pose->at, subject->at),
                       .range_m = sense->range_m,
                       .light = 1,
                       .smoke = 1,
                       .scale = 1};
}

void senses_look_out(Outlook *outlook, const Self *self, const Sense *sense, bool explains) {
    outlook->self = self;
    outlook->sense = sense;
    outlook->explains = explains;
    outlook->eye = vec3_raise(self->pose->at, self->world->presences[self->slot].top_m);
    outlook->strength =
        maths_clamp(*ROW_AT(float, self->mind.row, self->kind->sense_scale), 0, 1000);
    float last_deg = NAN;
    Vec2 heading = {0, 0};
    for (uint32_t i = 0; i < sense->cone_count; i++) {
        const Cone *cone = &sense->cones[i];
        float degrees = senses_cone_deg(self, cone);
        heading = degrees == last_deg ? heading : vec2_heading(degrees);
        last_deg = degrees;
        outlook->cones[i] = (PointFilterCone){heading, cone->cos_half, cone->range_m};
    }
}

Verdict senses_weigh(const Outlook *outlook, const Presence *subject, Judgement *out) {
    const Self *self = outlook->self;
    const Sense *sense = outlook->sense;
    Verdict verdict;
    *out = unjudged(self, sense, subject);
    bool needs_body = sense->type == SENSE_SIGHT || sense->type == SENSE_TOUCH;
    float strength = subject->tags & TAG(hidden) ? sense->hidden : 1;
    if (strength <= 0 || (needs_body && (subject->tags | self->agent->tags) & TAG(away)))
        return VERDICT_CONCEALED;
    strength *= outlook->strength;
    switch (sense->type) {
    case SENSE_SIGHT: return judge_sight(outlook, subject, strength, out);
    case SENSE_TOUCH: verdict = judge_touch(self, sense, subject, out); break;
    case SENSE_HEARING:
        verdict = subject->noise_m > 0
                      ? senses_hear(self, sense, &subject->at, subject->noise_m, out)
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
    Judgement out = unjudged(self, sense, subject);
    Outlook outlook;
    senses_look_out(&outlook, self, sense, true);
    Verdict verdict = senses_readiness(self, sense);
    if (verdict == VERDICT_PERCEIVED)
        verdict = senses_notices(self, sense, subject) ? senses_weigh(&outlook, subject, &out)
                                                       : VERDICT_IGNORED;
    out.verdict = verdict;
    return out;
}
