#include "sim/perception/hearing.h"
#include "sim/state/ground.h"

static const float GAIT_ALARM[GAIT_COUNT] = {0.5f, 1, 2};
enum { MOST_BARRIERS = 32 };

// Counting walls can stop at the one past which a sound carries no further than its hearer stands.
static int barriers_that_matter(const Sense *sense, float carries_m, float distance_m) {
    int count = 4; // at least, for `why` to tell of
    for (int i = 0; i < count; i++)
        carries_m *= sense->muffle;
    for (; carries_m >= distance_m && count < MOST_BARRIERS; count++)
        carries_m *= sense->muffle;
    return count;
}

Verdict hearing_judge_sound(const Self *self, const Sense *sense, const Vec3 *at, float radius_m,
                            Judgement *out) {
    // Above low cover, which does not muffle.
    const float ear_m = SPACE_LOW_COVER_M + 0.1f;
    out->came_round = false;
    out->distance_m = vec3_distance(self->pose->at, *at);
    out->range_m = maths_min(radius_m * sense->acuity, sense->range_m);
    if (out->distance_m > out->range_m)
        return VERDICT_OUT_OF_RANGE;
    out->barriers =
        sense->muffle < 1
            ? space_barriers(self->world->space, vec3_raise(self->pose->at, ear_m),
                             vec3_raise(*at, ear_m),
                             barriers_that_matter(sense, radius_m * sense->acuity, out->distance_m))
            : 0;
    float carries_m = radius_m * sense->acuity;
    for (int i = 0; i < out->barriers; i++)
        carries_m *= sense->muffle;
    float open_m = out->range_m, share = out->distance_m / maths_max(carries_m, 1e-6f);
    out->range_m = maths_min(carries_m, sense->range_m);
    bool heard = out->distance_m <= out->range_m, loud = radius_m >= sense->pinpoints_m;
    // A shot that is heard through the walls anyway is not worth a search for each of its hearers.
    // Nor is any sound, to one who is far from the players and alarmed already.
    SpaceSound way;
    if (out->barriers && !(heard && loud) && !self->pace->alarmed &&
        space_sound_way(self->world->space, self_search(&self->beliefs), self->pose->at, *at,
                        maths_min(open_m, share * radius_m * sense->acuity), &way)) {
        heard = out->came_round = true;
        out->seems_at = loud ? *at : way.opening;
        out->distance_m = way.length_m;
        out->range_m = open_m;
        share = way.length_m / maths_max(radius_m * sense->acuity, 1e-6f);
    }
    out->scale = 1 - 0.5f * share;
    return heard ? VERDICT_PERCEIVED : VERDICT_BLOCKED;
}

Verdict hearing_judge_steps(const Viewpoint *view, const Presence *subject, float strength,
                            Judgement *out) {
    Verdict verdict =
        subject->noise_m > 0
            ? hearing_judge_sound(view->self, view->sense, &subject->at, subject->noise_m, out)
            : VERDICT_STILL;
    out->scale *= GAIT_ALARM[subject->gait];
    return senses_apply_strength(view->sense, verdict, strength, out);
}

float hearing_sweep_m(const Self *self, const Sense *sense) {
    return maths_min(sense->range_m, self->world->step_noise_m * sense->acuity);
}
