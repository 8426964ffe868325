#include "sim/perception/sense_types.h"

#include "sim/perception/hearing.h"
#include "sim/perception/sight.h"

static const float HAND_HEIGHT_M = 0.5f;

// The range of touch is the gap between two bodies.
static Verdict judge_touch(const Viewpoint *view, const Presence *subject, float strength,
                           Judgement *out) {
    const Self *self = view->self;
    out->range_m = view->sense->range_m + self->kind->body.radius_m + subject->kind->body.radius_m;
    Verdict verdict = VERDICT_PERCEIVED;
    if (out->distance_m > out->range_m)
        verdict = VERDICT_OUT_OF_RANGE;
    else if (!space_sight(self->world->space, vec3_raise(self->pose->at, HAND_HEIGHT_M),
                          vec3_raise(subject->at, HAND_HEIGHT_M), &out->hit))
        verdict = VERDICT_BLOCKED;
    return senses_apply_strength(view->sense, verdict, strength, out);
}

static float touch_sweep_m(const Self *self, const Sense *sense) {
    return sense->range_m + self->kind->body.radius_m + self->defs->largest_radius_m;
}

static Verdict judge_radar(const Viewpoint *view, const Presence *subject, float strength,
                           Judgement *out) {
    (void)subject;
    bool in_range = !(out->distance_m > view->sense->range_m);
    return senses_apply_strength(view->sense, in_range ? VERDICT_PERCEIVED : VERDICT_OUT_OF_RANGE,
                                 strength, out);
}

static Verdict judge_motion(const Viewpoint *view, const Presence *subject, float strength,
                            Judgement *out) {
    Verdict verdict = judge_radar(view, subject, strength, out);
    bool still = vec2_length(subject->velocity) < view->sense->least_speed_mps;
    return still && verdict != VERDICT_OUT_OF_RANGE ? VERDICT_STILL : verdict;
}

#define SENSE_TYPES(TYPE) \
    TYPE(sight, .judge = sight_judge, .default_range_m = 20, .sees = true, .needs_body = true, \
         .range_words = "the range is") \
    TYPE(hearing, .judge = hearing_judge_steps, .sweep_m = hearing_sweep_m, \
         .default_range_m = 1e6f, .hears = true, .range_words = "its steps carry", \
         .still_words = "the subject makes no sound") \
    TYPE(touch, .judge = judge_touch, .sweep_m = touch_sweep_m, .default_range_m = 0.1f, \
         .needs_body = true, .range_words = "the range is") \
    TYPE(motion, .judge = judge_motion, .default_range_m = 20, .range_words = "the range is", \
         .still_words = "the subject is not moving") \
    TYPE(radar, .judge = judge_radar, .default_range_m = 20, .range_words = "the range is")

#define ENTRY(type, ...) {.name = #type, __VA_ARGS__},
#define NAME(type, ...) #type,
const SenseType sense_types[] = {SENSE_TYPES(ENTRY)};
const char *const sense_type_names[] = {SENSE_TYPES(NAME) NULL};
