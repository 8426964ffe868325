#include "features/harm/attack.h"

#include "sim/life/damage.h"
#include "sim/perception/beliefs.h"

enum { ATTACK_TARGET, ATTACK_DAMAGE, ATTACK_REACH, ATTACK_SECONDS, ATTACK_ANIMATION, ATTACK_CAUSE };
enum { WINDING_UP, RECOVERING };

static const float STRIKE_SHARE = 0.5f; // of the animation, at which the blow lands
static const float LUNGE_M = 1.5f;

static float edges_m(const Self *self, Handle target) {
    return self->kind->body.radius_m + beliefs_extent_m(&self->beliefs, target);
}

// The act's `point` is where a game's body is to lunge to, and none for any other.
Status attack_start(Self *self, const Value *args) {
    Handle target = args[ATTACK_TARGET].as.agent;
    Vec3 at = memory_locate(&self->beliefs, args[ATTACK_TARGET]), from = self->pose->at;
    float reach_m = args[ATTACK_REACH].as.number;
    self->act->point = point_none();
    if (!point_is_set(at) || memory_has_aspect(&self->beliefs, target, WORD_dead))
        return action_fail(self, "there is nobody to attack");
    Vec3 beneath = {at.x, at.y, from.z};
    if (body_gap_m(&self->beliefs, from, target, at) > reach_m + LUNGE_M ||
        body_gap_m(&self->beliefs, beneath, target, at) > reach_m)
        return action_fail(self, "the target is out of reach");
    return STATUS_RUNNING;
}

// The velocity that brings it well within reach of where the target will be when the blow lands.
// It is never faster than a run, so a target that runs as fast can get away.
static Vec2 lunge_velocity(const Self *self, const Value *args, float left_s) {
    Percept belief;
    if (!memory_belief(&self->beliefs, args[ATTACK_TARGET].as.agent, &belief))
        return (Vec2){0, 0};
    float ahead_s = belief.contacts ? beliefs_age_s(&self->beliefs, belief.sensed_at) + left_s : 0;
    Vec2 way = vec3_toward(
        self->pose->at, vec3_shift(belief.at, vec2_scale(belief.velocity, maths_min(ahead_s, 1))));
    float wanted_m =
        vec2_length(way) - edges_m(self, belief.subject) - args[ATTACK_REACH].as.number / 2;
    float scale = maths_clamp(*ROW_AT(float, self->mind.row, self->kind->speed_scale), 0, 100);
    return vec2_scale(vec2_unit(way), maths_clamp(wanted_m / left_s, 0,
                                                  self->kind->body.speed_mps[GAIT_RUN] * scale));
}

static void lunge(Self *self, const Value *args, float left_s) {
    if (!self->kind->brain_count || self->kind->body.type != BODY_CREATURE)
        return;
    Vec2 velocity = lunge_velocity(self, args, left_s);
    if (!body_is_driven(self)) {
        self->agent->gait = GAIT_RUN;
        crowd_drive(self->walker, velocity);
    } else if (vec2_length(velocity) > 0 && self->act->started_at == self->mind.now) {
        Vec2 step =
            vec2_scale(vec2_unit(velocity), maths_min(vec2_length(velocity) * left_s, LUNGE_M));
        self->act->point =
            space_slide(self->space, self->pose->at, step, self->kind->body.radius_m);
    }
}

void attack_end(Self *self, const Value *args) {
    (void)args;
    if (self->act->phase == WINDING_UP && self->kind->brain_count &&
        self->walker->status == WALK_DRIVEN)
        crowd_stop(self->walker);
}

static bool connects(const Self *self, Vec3 from, const Presence *target, float reach_m) {
    return !(target->tags & TAG(away)) &&
           body_gap_m(&self->beliefs, from, target->handle, target->at) <= reach_m &&
           body_has_clear_reach(self, from, target->at);
}

// A game's body may still be on its way to the end of its lunge, and strikes from there too.
static void strike(Self *self, const Value *args) {
    const Presence *target = world_presence(self->world, args[ATTACK_TARGET].as.agent);
    float reach_m = args[ATTACK_REACH].as.number;
    if (target &&
        (connects(self, self->pose->at, target, reach_m) ||
         (point_is_set(self->act->point) && connects(self, self->act->point, target, reach_m))))
        self_hit(self, &(Damage){.victim = target->handle,
                                 .by = self->handle,
                                 .amount = args[ATTACK_DAMAGE].as.number,
                                 .cause = args[ATTACK_CAUSE].as.symbol,
                                 .from = point_none()});
}

Status attack_step(Self *self, const Value *args) {
    Act *act = self->act;
    Handle target = args[ATTACK_TARGET].as.agent;
    Name animation = args[ATTACK_ANIMATION].as.symbol;
    float seconds = args[ATTACK_SECONDS].as.number;
    Status status = body_is_driven(self) ? body_animate(self, animation, seconds, target)
                                         : body_show(self, animation, seconds, target);
    body_face(self, memory_locate(&self->beliefs, args[ATTACK_TARGET]));
    if (act->phase == RECOVERING || status == STATUS_FAILURE)
        return status;
    Tick left = act->started_at + defs_ticks(self->defs, seconds * STRIKE_SHARE) - self->mind.now;
    if (left > 0 && status == STATUS_RUNNING) {
        self_turn_by(self, self->mind.now + left);
        lunge(self, args, (float)left / self->mind.rate_hz);
        return status;
    }
    attack_end(self, args);
    act->phase = RECOVERING;
    strike(self, args);
    return status;
}
