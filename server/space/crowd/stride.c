#include "space/crowd/stride.h"

#include "space/crowd/crossing.h"

#define ON_COURSE_M 0.02f
#define SHORT_OF_LINK_M 2.0f

static uint8_t ticks_for(float amount, float each_tick, uint8_t most) {
    return amount >= each_tick * (float)most ? most
                                             : (uint8_t)(1 + maths_floor(amount / each_tick));
}

// To its next corner, or to where it will have arrived.
static float leg_m(const CrowdSelf *self) {
    const Walker *walker = self->walker;
    float corner_m = crowd_flat_distance(self->pose->at, walker->corners[walker->next]);
    if (walker_faces_link(walker)) {
        return corner_m - SHORT_OF_LINK_M;
    }
    bool last = walker->next + 1 == walker->count && !walker->partial && !walker->cut;
    float short_m = corner_m - 0.9f * walker->arrive_m;
    return last && short_m > ON_COURSE_M ? short_m : corner_m;
}

static void spin(const CrowdSelf *self, CrowdStride *stride, bool moves) {
    const Walker *walker = self->walker;
    float facing_deg = self->pose->facing_deg;
    float wanted_deg = walker->aiming ? walker->aim_deg
                       : moves        ? vec2_angle(self->mover->way)
                                      : facing_deg;
    float turn_deg = maths_turn(facing_deg, wanted_deg);
    float most_deg = self->body->turn_dps > 0 ? self->body->turn_dps * self->tick->tick_s : 360;
    // It turns at its usual rate, so a sharp turn ends the stride when it is done.
    if (fabsf(turn_deg) > 2 * most_deg) {
        stride->ticks = ticks_for(fabsf(turn_deg), most_deg, stride->ticks);
    }
    stride->spin_deg = maths_clamp(turn_deg / (float)stride->ticks, -most_deg, most_deg);
}

bool stride_body(const CrowdSelf *self, CrowdStride *stride) {
    const Mover *me = self->mover;
    Walker *walker = self->walker;
    Pose *pose = self->pose;
    bool walks = me->mode == MOVER_WALKING;
    if (me->mode == MOVER_FIXED || me->mode == MOVER_EASING || me->yielding || walker->turn ||
        (walks && (walker->status != WALK_WALKING || leg_m(self) <= 0))) {
        return false;
    }
    CrowdStride taken = {stride->ticks};
    float tick_m = (walks ? self->body->speed_mps : me->speed_mps) * self->tick->tick_s;
    float most_m = walks ? leg_m(self) : INFINITY;
    if (tick_m > 0) {
        taken.ticks = ticks_for(most_m, tick_m, taken.ticks);
    } else if (vec2_dot(pose->velocity, pose->velocity) > 0) {
        taken.ticks = 1; // it has just stopped, which its action must be told
    }
    spin(self, &taken, tick_m > 0);
    Vec2 step = vec2_scale(me->way, maths_min(tick_m * (float)taken.ticks, most_m));
    if (tick_m > 0) {
        Vec3 end = space_slide(self->space, pose->at, step, self->body->radius_m);
        if (crowd_flat_distance(end, vec3_shift(pose->at, step)) > ON_COURSE_M) {
            return false;
        }
        taken.rise_m = (end.z - pose->at.z) / (float)taken.ticks;
    }
    pose->velocity = vec2_scale(step, 1 / (self->tick->tick_s * (float)taken.ticks));
    walker->headway_m = walker->stalled_s = 0;
    *stride = taken;
    return true;
}
