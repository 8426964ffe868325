// Turns a wish into motion that looks natural: a body turns before it sets off, gathers speed, and
// bends its line early round whoever is in the way.
#include "space/crowd/move.h"

#include "space/crowd/avoid.h"
#include "space/crowd/crossing.h"
#include "space/crowd/yield.h"

#define STARTING_S 0.3f // from a halt to full speed
#define LOOK_AHEAD_S 0.8f
#define SAME_BEND_M 1.5f
#define SWERVE_GAP_M 0.1f

static void turn_to(const CrowdSelf *self, float facing_deg) {
    Pose *pose = self->pose;
    float turn = maths_turn(pose->facing_deg, facing_deg);
    float most = self->body->turn_dps * self->tick->tick_s;
    pose->facing_deg = most > 0 && fabsf(turn) > most
                           ? maths_wrap(pose->facing_deg + (turn > 0 ? most : -most))
                           : facing_deg;
}

// Returns the share of its speed that it can use while it faces as it now does.
static float turn(const CrowdSelf *self, Vec2 way) {
    const Mover *me = self->mover;
    if (self->walker->aiming) {
        turn_to(self, self->walker->aim_deg);
        return 1;
    }
    if (me->yielding || me->mode == MOVER_EASING || (way.x == 0 && way.y == 0)) {
        return 1;
    }
    // At speed it looks partly where it is really going; when jostled, where it means to.
    float wanted_deg = vec2_angle(vec2_dot(way, me->velocity) <= 0
                                      ? way
                                      : vec2_add(vec2_scale(way, me->speed_mps), me->velocity));
    turn_to(self, wanted_deg);
    if (self->pose->facing_deg == wanted_deg) {
        return 1;
    }
    float off_deg = fabsf(maths_turn(self->pose->facing_deg, wanted_deg));
    return me->mode == MOVER_DRIVEN ? 1 : maths_clamp((120 - off_deg) / 90, 0, 1);
}

// The nearest body that stands or comes the other way, in the lane and short of the next corner.
static const Neighbour *first_in_lane(const CrowdSelf *self) {
    const Mover *me = self->mover;
    float corner_m = crowd_flat_distance(me->at, self->walker->corners[self->walker->next]);
    for (int i = 0; i < self->neighbour_count; i++) {
        const Neighbour *other = &self->neighbours[i];
        float along_m = vec2_dot(me->way, other->offset);
        Vec2 velocity = other->mover->velocity;
        float aside_m = fabsf(vec2_cross(me->way, other->offset));
        float onward_mps = vec2_dot(velocity, me->way),
              across_mps = fabsf(vec2_cross(velocity, me->way));
        // One branch, seldom taken, in place of six that are not predictable.
        if ((along_m > 0) & (along_m < corner_m - other->touch_m / 2) &
            (aside_m < other->touch_m + SWERVE_GAP_M) &
            (along_m < other->touch_m + LOOK_AHEAD_S * me->speed_mps) &
            (onward_mps < 0.2f * me->speed_mps) & (across_mps < 0.4f * me->speed_mps)) {
            return other;
        }
    }
    return NULL;
}

// Left to itself, avoidance slows down before a body that is dead ahead. This aims past it, on the
// nearer side if the walls allow, and by custom on the same hand when there is nothing to choose.
static Vec2 swerve(const CrowdSelf *self) {
    const Mover *me = self->mover;
    const Neighbour *other = me->squeeze > 0 ? NULL : first_in_lane(self);
    if (!other) {
        return me->way;
    }
    Vec2 toward = vec2_scale(other->offset, 1 / other->distance_m);
    float sine = maths_min((other->touch_m + SWERVE_GAP_M) / other->distance_m, 0.97f);
    float cosine = sqrtf(1 - sine * sine);
    float side = vec2_cross(me->way, other->offset) > 0.02f ? -sine : sine;
    for (int tries = 0; tries < 2; tries++) {
        Vec2 way = vec2_add(vec2_scale(toward, cosine), vec2_scale(vec2_left(toward), side));
        Vec2 beside = vec2_scale(vec2_left(me->way), side > 0 ? other->touch_m : -other->touch_m);
        if (space_straight(self->space, me->at, vec3_shift(other->mover->at, beside),
                           0.7f * me->radius_m)) {
            return way;
        }
        side = -side;
    }
    return me->way;
}

// Of those who converge on one corner the nearer goes first, so they merge instead of jostling.
// Returns the share of its speed that leaves room for them.
static float fall_in(const CrowdSelf *self) {
    const Mover *me = self->mover;
    float share = 1;
    for (int i = 0; me->bends && i < self->neighbour_count; i++) {
        const Neighbour *neighbour = &self->neighbours[i];
        const Mover *other = neighbour->mover;
        if (!other->bends || vec2_length(vec2_sub(other->bend, me->bend)) > SAME_BEND_M ||
            neighbour->distance_m > 2.5f * neighbour->touch_m || other->stalled_s > 1 ||
            vec2_dot(me->way, other->way) < -0.3f) {
            continue;
        }
        Vec2 bend = vec2_scale(vec2_add(me->bend, other->bend), 0.5f);
        float lead_m = vec2_length(vec2_sub(bend, vec3_flat(me->at))) -
                       vec2_length(vec2_sub(bend, vec3_flat(other->at)));
        if (lead_m > 0) {
            float pace = vec2_dot(other->velocity, other->way) / me->speed_mps;
            share = maths_min(share, pace + (lead_m / neighbour->touch_m - 1.1f));
        }
    }
    return maths_max(share, 0);
}

static Vec2 accelerate(const CrowdSelf *self, Vec2 wanted) {
    Vec2 now = self->mover->velocity, change = vec2_sub(wanted, now);
    float top_mps = maths_max(maths_max(self->body->speed_mps, vec2_length(now)), 1);
    bool gaining = vec2_dot(change, now) >= 0 && vec2_dot(change, wanted) > 0;
    float most = top_mps * self->tick->tick_s / (gaining ? STARTING_S : CROWD_STOPPING_S);
    float size = vec2_length(change);
    return size > most ? vec2_add(now, vec2_scale(change, most / size)) : wanted;
}

// Headway is motion along the way that it wanted, so neither circling nor jostling counts.
static void note_headway(const CrowdSelf *self, float turning_share) {
    Walker *walker = self->walker;
    const Mover *me = self->mover;
    float step_m = 0.08f * me->speed_mps;
    float made_m = vec2_dot(vec3_toward(me->at, self->pose->at), me->way);
    walker->headway_m = maths_max(walker->headway_m + made_m, -2 * step_m);
    if (walker->headway_m >= step_m) {
        walker->headway_m = walker->stalled_s = 0;
    } else if (turning_share == 1) {
        walker->stalled_s += self->tick->tick_s;
    }
}

// A short cut with the same result as move_body's, for a body at rest with nobody near.
static void stand_alone(const CrowdSelf *self) {
    turn(self, (Vec2){0, 0});
    self->pose->velocity = (Vec2){0, 0};
    note_headway(self, 1);
    yield_mind(self);
}

void move_body(const CrowdSelf *self) {
    const Mover *me = self->mover;
    Pose *pose = self->pose;
    if (self->walker->link_type) {
        Vec2 way = vec3_toward(self->walker->link_from, self->walker->link_to);
        if (self->walker->aiming || vec2_length(way) > 0.1f) {
            turn_to(self, self->walker->aiming ? self->walker->aim_deg : vec2_angle(way));
        }
        crossing_move(self);
        return;
    }
    if (me->mode == MOVER_IDLE && !me->yielding && !self->neighbour_count &&
        vec2_dot(me->velocity, me->velocity) == 0) {
        stand_alone(self);
        return;
    }
    bool on_path = me->mode == MOVER_WALKING && !me->yielding && me->speed_mps > 0;
    float pace = walker_is_impatient(self->walker) ? 1 : fall_in(self);
    Vec2 way = on_path && pace == 1 ? swerve(self) : me->way;
    float share = turn(self, me->way);
    Vec2 wanted = vec2_scale(way, me->speed_mps * maths_min(share, pace));
    Vec2 back = on_path || me->yielding ? yield_room_wanted(self) : (Vec2){0, 0};
    if (back.x != 0 || back.y != 0) {
        wanted = vec2_scale(back, 0.4f * me->speed_mps);
    }
    if (me->mode == MOVER_EASING) {
        pose->velocity = (Vec2){0, 0};
        pose->at = vec3_shift(pose->at, vec2_scale(wanted, self->tick->tick_s));
    } else if (me->mode != MOVER_FIXED) {
        avoid_and_move(self, me->mode == MOVER_DRIVEN ? wanted : accelerate(self, wanted));
        note_headway(self, share);
        yield_mind(self);
    }
}
