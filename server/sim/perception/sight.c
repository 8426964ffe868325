#include "sim/perception/sight.h"

#include "sim/state/scenery.h"

// Below these shares, light and smoke blind a cone that detects at once, and all the modifiers
// together blind one that builds a signal.
static const float FAINTEST_AT_ONCE = 0.15f, FAINTEST_BUILDING = 0.02f;
static const float WALKING_MPS = 2;

// A condition's factor: `value` at a weight of 1, and no effect at a weight of 0.
static float weigh(float weight, float value) {
    return maths_max(0, 1 + weight * (value - 1));
}

// Finds the strongest cone that holds the subject, and its gain before the other modifiers.
static bool choose_cone(const Viewpoint *view, Vec3 line, Judgement *out) {
    const Sense *sense = view->sense;
    float flat_m = vec2_length(vec3_flat(line)), length_m = vec3_length(line), most = -1;
    uint32_t best = 0;
    for (uint32_t i = 0; i < sense->cone_count; i++) {
        const Cone *cone = &sense->cones[i];
        // `&` and selects in place of branches, since which cone holds a subject is unpredictable.
        bool holds =
            (out->distance_m <= cone->range_m) &
            (vec2_dot(view->cones[i].heading, vec3_flat(line)) >= cone->cos_half * flat_m) &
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

// For `why`: picks the widest cone that reaches as far as the subject, or else the longest.
static Verdict nearest_miss(const Sense *sense, Judgement *out) {
    bool reaches = false;
    for (const Cone *cone = sense->cones; cone != sense->cones + sense->cone_count; cone++) {
        bool this_reaches = out->distance_m <= cone->range_m;
        if (out->cone && (this_reaches != reaches ? reaches
                          : this_reaches          ? cone->angle_deg <= out->cone->angle_deg
                                                  : cone->range_m <= out->cone->range_m))
            continue;
        reaches = this_reaches;
        out->cone = cone;
        out->range_m = cone->range_m;
    }
    return reaches ? VERDICT_OUT_OF_ANGLE : VERDICT_OUT_OF_RANGE;
}

Verdict sight_judge(const Viewpoint *view, const Presence *subject, float strength,
                    Judgement *out) {
    const Self *self = view->self;
    const Sense *sense = view->sense;
    const World *world = self->world;
    Vec3 eye = view->eye, top = vec3_raise(subject->at, subject->top_m);
    if (!choose_cone(view, vec3_sub(top, eye), out))
        return nearest_miss(sense, out);
    if (!scenery_sight(world, eye, top, self->handle, subject->handle,
                       view->explains ? &out->hit : NULL))
        return VERDICT_BLOCKED;
    bool torch = subject->tags & TAG(torch) && !(subject->tags & (TAG(hidden) | TAG(dead)));
    if (subject->visibility >= 0 && !torch)
        out->light = subject->visibility;
    else if (sense->weights.light != 0 && !torch)
        out->light = scenery_light(world, subject->at);
    if (sense->weights.smoke != 0 && world->smokes.sorted.count)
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
