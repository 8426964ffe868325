#include "sim/perception/senses_judge.h"

#include "sim/perception/memory.h"
#include "sim/perception/sense_types.h"

static bool is_thought_alive(const Self *self, const Presence *subject) {
    const Percept *percept = memory_find(&self->beliefs, subject->handle);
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

static inline Judgement unjudged(const Self *self, const Sense *sense, const Presence *subject) {
    return (Judgement){.distance_m = vec3_distance(self->pose->at, subject->at),
                       .range_m = sense->range_m,
                       .light = 1,
                       .smoke = 1,
                       .scale = 1};
}

void senses_viewpoint(Viewpoint *view, const Self *self, const Sense *sense, bool explains) {
    view->self = self;
    view->sense = sense;
    view->explains = explains;
    view->eye = vec3_raise(self->pose->at, self->world->presences[self->slot].top_m);
    view->strength = maths_clamp(*ROW_AT(float, self->mind.row, self->kind->sense_scale), 0, 1000);
    // Most cones point the same way, so a heading is worked out only when the angle changes.
    float last_deg = NAN;
    Vec2 heading = {0, 0};
    for (uint32_t i = 0; i < sense->cone_count; i++) {
        const Cone *cone = &sense->cones[i];
        float degrees = senses_cone_deg(self, cone);
        heading = degrees == last_deg ? heading : vec2_heading(degrees);
        last_deg = degrees;
        view->cones[i] = (PointFilterCone){heading, cone->cos_half, cone->range_m};
    }
}

Verdict senses_weigh(const Viewpoint *view, const Presence *subject, Judgement *out) {
    const Self *self = view->self;
    const Sense *sense = view->sense;
    *out = unjudged(self, sense, subject);
    float strength = subject->tags & TAG(hidden) ? sense->hidden : 1;
    if (strength <= 0 ||
        (sense->type->needs_body && (subject->tags | self->agent->tags) & TAG(away)))
        return VERDICT_CONCEALED;
    return sense->type->judge(view, subject, strength * view->strength, out);
}

Judgement senses_judge(const Self *self, const Sense *sense, const Presence *subject) {
    Judgement out = unjudged(self, sense, subject);
    Viewpoint view;
    senses_viewpoint(&view, self, sense, true);
    Verdict verdict = senses_readiness(self, sense);
    if (verdict == VERDICT_PERCEIVED)
        verdict = senses_notices(self, sense, subject) ? senses_weigh(&view, subject, &out)
                                                       : VERDICT_IGNORED;
    out.verdict = verdict;
    return out;
}

bool senses_glimpse(const Self *self, const Presence *subject) {
    for (const Sense *sense = self->kind->senses, *end = sense + self->kind->sense_count;
         sense != end; sense++) {
        if (sense->type->hears || senses_readiness(self, sense) != VERDICT_PERCEIVED)
            continue;
        Viewpoint view;
        senses_viewpoint(&view, self, sense, false);
        if (senses_weigh(&view, subject, &(Judgement){0}) == VERDICT_PERCEIVED)
            return true;
    }
    return false;
}
