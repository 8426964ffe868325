#include "features/movement/chase.h"

#include "sim/perception/beliefs.h"

static const float LEAST_MPS = 0.3f, FURTHEST_LEAD_S = 1;
// It aims this much further ahead of one who is leaving, or it would slow down just short of him.
static const float OVERRUN_S = 0.3f;

Status chase_go_to(Self *self, Walk walk) {
    const Percept *quarry =
        self->kind->memory.size ? memory_find(&self->beliefs, walk.target) : NULL;
    if (!quarry || !quarry->contacts || vec2_length(quarry->velocity) < LEAST_MPS || self->ordering)
        return body_go_to(self, &walk);
    const BodyDef *body = &self->kind->body;
    float age_s = maths_min(beliefs_age_s(&self->beliefs, quarry->sensed_at), FURTHEST_LEAD_S);
    Vec3 from = self->pose->at;
    Vec2 way = vec3_toward(from, vec3_shift(walk.to, vec2_scale(quarry->velocity, age_s)));
    float gap_m = vec2_length(way) - walk.within_m;
    if (gap_m <= 0 && fabsf(walk.to.z - from.z) <= body->height_m &&
        space_straight(self->space, from, walk.to, 0))
        return STATUS_SUCCESS;
    float leaving_mps = vec2_dot(quarry->velocity, vec2_unit(way));
    float closing_mps = maths_max(body->speed_mps[walk.gait] - leaving_mps, LEAST_MPS);
    float lead_s = age_s + maths_clamp(gap_m / closing_mps, 0, FURTHEST_LEAD_S) +
                   (leaving_mps > 0 ? OVERRUN_S : 0);
    Vec3 ahead =
        space_slide(self->space, walk.to, vec2_scale(quarry->velocity, lead_s), body->radius_m);
    // One in the air keeps his height, so that a walk to him still knows that he is out of reach.
    walk.to = (Vec3){ahead.x, ahead.y, maths_max(ahead.z, walk.to.z)};
    return body_go_to(self, &walk);
}
