// What avoidance alone cannot settle: two bodies that meet where only one fits, or that want the
// same spot.
//
// Every walker has a rank. When two block each other the lower gives way: aside if there is room,
// backwards if not. While it does, it borrows the other's rank, so those behind it give way too.
// Walkers in file share the best rank among them, and so pass a door together. If all that fails,
// as in a dead end, a walker squeezes past; and one that has lost patience gives way to nobody.
#include "space/crowd/yield.h"

#include "space/crowd/orders.h"

#define BORROW_S 0.4f
#define CLAIM_S 2.0f
#define SETTLE_S 0.5f
#define SQUEEZE_S 2.5f
#define ELBOW_M 0.1f
#define SAME_GOAL_M 1.0f
#define ON_SPOT 0.4f // of the sum of two radii: a body that near to a spot has it

// A rank is a claim, then an id, then a count that falls by one each time that it is borrowed.
enum { CLAIM_SHIFT = 61, ID_SHIFT = 8, LOANS = 255, FILE_LOANS = 24, MOST_CLAIM = 5 };
#define MOST_ID ((UINT64_C(1) << (CLAIM_SHIFT - ID_SHIFT)) - 1)

uint64_t yield_rank(const CrowdSelf *self) {
    const Walker *walker = self->walker;
    uint64_t rank = self->mover->mode == MOVER_DRIVEN ? LOANS : 0;
    if (self->mover->mode == MOVER_WALKING) {
        rank = (uint64_t)(walker->claim & 7) << CLAIM_SHIFT |
               ((~self->body->id & MOST_ID) | !(~self->body->id & MOST_ID)) << ID_SHIFT | LOANS;
    }
    return walker->rank > rank ? walker->rank : rank;
}

// Whether `offset` lies in the lane of a body that goes this way, give or take a margin.
static bool in_lane(Vec2 way, Vec2 offset, float touch_m) {
    return vec2_dot(way, offset) > 0 && fabsf(vec2_cross(way, offset)) < touch_m;
}

static bool has_room_beside(const CrowdSelf *self, Vec3 at, Vec2 way, float touch_m) {
    Vec2 side = vec2_scale(vec2_left(way), touch_m);
    float radius_m = self->body->radius_m;
    Vec3 left = space_slide(self->space, at, side, radius_m);
    Vec3 right = space_slide(self->space, at, vec2_scale(side, -1), radius_m);
    return vec2_cross(way, vec3_toward(right, left)) >= 0.99f * touch_m;
}

// The further it would have to back up, the better its claim to go on.
static void stake_claim(const CrowdSelf *self, float touch_m) {
    Vec3 at = self->pose->at;
    Vec2 way = self->mover->way;
    uint8_t claim = 0;
    while (claim < MOST_CLAIM && !has_room_beside(self, at, way, touch_m)) {
        Vec2 back = vec2_scale(way, -(float)++claim);
        at = space_slide(self->space, at, back, self->body->radius_m);
    }
    self->walker->claim = claim > self->walker->claim ? claim : self->walker->claim;
}

static float escape_score(const CrowdSelf *self, const Neighbour *pusher, Vec2 step) {
    Vec2 way = pusher->mover->way;
    float aside_m = fabsf(vec2_cross(way, vec2_sub(step, pusher->offset)));
    float score =
        2 * maths_min(aside_m, pusher->touch_m + 2 * ELBOW_M) + 0.4f * vec2_dot(way, step);
    for (int i = 0; i < self->neighbour_count; i++) {
        const Neighbour *other = &self->neighbours[i];
        if (vec2_length(vec2_sub(step, other->offset)) < other->touch_m) {
            score -= other->mover->rank > self->mover->rank ? 0.6f : 0.25f;
        }
    }
    return score + 0.1f * vec2_dot(vec2_unit(step), self->mover->way); // against dithering
}

// The way that best takes it out of the pusher's lane, or along it if the walls allow no more.
static Vec2 find_escape(const CrowdSelf *self, const Neighbour *pusher) {
    static const Vec2 turns[] = {{0, 1}, {0, -1}, {0.6f, 0.8f}, {0.6f, -0.8f}, {1, 0}};
    Vec2 way = pusher->mover->way, best = way;
    float best_score = -1e9f;
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        Vec2 tried = vec2_add(vec2_scale(way, turns[i].x), vec2_scale(vec2_left(way), turns[i].y));
        Vec3 end = space_slide(self->space, self->pose->at,
                               vec2_scale(tried, pusher->touch_m + 0.3f), self->body->radius_m);
        Vec2 step = vec3_toward(self->pose->at, end);
        float score = escape_score(self, pusher, step);
        if (score > best_score && vec2_length(step) > ELBOW_M) {
            best_score = score;
            best = step;
        }
    }
    return vec2_unit(best);
}

static bool share_goal(const Mover *a, const Mover *b) {
    return vec2_length(vec2_sub(a->goal, b->goal)) < SAME_GOAL_M;
}

// One that stands is not pushed off the very spot that the other is making for, nor from a
// gathering that the other is joining, unless it plugs the way in.
static bool holds_its_place(const CrowdSelf *self, const Neighbour *neighbour) {
    const Mover *me = self->mover, *other = neighbour->mover;
    return me->mode == MOVER_IDLE && other->mode == MOVER_WALKING && !other->yielding &&
           ((me->settled && share_goal(me, other) &&
             has_room_beside(self, me->at, other->way, neighbour->touch_m)) ||
            vec2_length(vec2_sub(other->goal, vec3_flat(me->at))) < ON_SPOT * neighbour->touch_m);
}

static bool must_give_way(const CrowdSelf *self, const Neighbour *neighbour) {
    const Mover *me = self->mover, *other = neighbour->mover;
    Vec2 from_other = vec2_scale(neighbour->offset, -1);
    if (other->rank <= me->rank || !(other->rank & LOANS) || holds_its_place(self, neighbour)) {
        return false;
    }
    if (me->yielding) { // it stays aside until the other is by
        return in_lane(other->way, from_other, neighbour->touch_m + 0.6f);
    }
    if (!in_lane(other->way, from_other, neighbour->touch_m)) {
        return false;
    }
    bool blocked = other->yielding || other->stalled_s > CROWD_STALLED_S;
    bool stands = me->speed_mps == 0;
    // One that only leads the other is not in its way, and one at a gate is first in a queue.
    return blocked && (stands ? self->walker->status != WALK_AT_GATE || other->yielding
                              : vec2_dot(me->way, other->way) < 0.5f &&
                                    (other->yielding || me->stalled_s > CROWD_STALLED_S));
}

Vec2 yield_room_wanted(const CrowdSelf *self) {
    for (int i = 0;
         self->any_pressing && !walker_is_impatient(self->walker) && i < self->neighbour_count;
         i++) {
        const Neighbour *neighbour = &self->neighbours[i];
        const Mover *other = neighbour->mover;
        Vec2 from_other = vec2_scale(neighbour->offset, -1);
        if (other->yielding && other->rank < self->mover->rank &&
            other->stalled_s > CROWD_STALLED_S / 2 &&
            neighbour->distance_m < neighbour->touch_m + 3 * ELBOW_M &&
            in_lane(other->way, from_other, neighbour->touch_m + ELBOW_M / 2)) {
            return vec2_unit(from_other);
        }
    }
    return (Vec2){0, 0};
}

static void borrow_rank(Walker *walker, const Mover *other) {
    walker->rank = other->rank - 1;
    walker->rank_s = BORROW_S;
}

static void squeeze_harder(const CrowdSelf *self) {
    self->walker->squeeze = maths_min(self->mover->squeeze + self->tick->tick_s, 1);
}

static bool give_way(const CrowdSelf *self) {
    const Neighbour *pusher = NULL;
    bool pressed = false;
    for (int i = 0; self->any_pressing && i < self->neighbour_count; i++) {
        const Neighbour *neighbour = &self->neighbours[i];
        if (!crowd_is_close(self->mover, neighbour) || !must_give_way(self, neighbour) ||
            !crowd_in_touch(self, neighbour)) {
            continue;
        }
        bool presses = in_lane(neighbour->mover->way, vec2_scale(neighbour->offset, -1),
                               neighbour->touch_m + ELBOW_M);
        if (!pusher || presses > pressed ||
            (presses == pressed && neighbour->mover->rank > pusher->mover->rank)) {
            pusher = neighbour;
            pressed = presses;
        }
    }
    if (pusher) {
        borrow_rank(self->walker, pusher->mover);
        self->walker->yielding = true;
        self->walker->yield_way = pressed ? find_escape(self, pusher) : (Vec2){0, 0};
        if (!pressed) {
            self->walker->stalled_s = maths_min(self->walker->stalled_s, SETTLE_S);
        } else if (self->walker->stalled_s > SQUEEZE_S && self->mover->mode == MOVER_WALKING) {
            squeeze_harder(self);
        }
    }
    return pusher != NULL;
}

static bool settles_behind(const CrowdSelf *self, const Neighbour *neighbour) {
    const Walker *walker = self->walker;
    const Mover *me = self->mover, *other = neighbour->mover;
    if (neighbour->distance_m > neighbour->touch_m + 2 * ELBOW_M || walker->cut ||
        walker->status != WALK_WALKING || (other->mode == MOVER_WALKING && other->speed_mps > 0)) {
        return false;
    }
    Vec3 end = walker->corners[walker->count - 1];
    float other_m = vec3_distance(other->at, end);
    // An idle body that is only beside the spot can be made to step aside.
    bool in_the_way =
        other_m + (walker->partial ? 0 : walker->arrive_m) < neighbour->touch_m + ELBOW_M / 2;
    return (in_the_way && (other->mode != MOVER_IDLE || other_m < ON_SPOT * neighbour->touch_m ||
                           vec3_distance(me->at, end) < neighbour->touch_m + walker->arrive_m)) ||
           (me->stalled_s > SETTLE_S && other->settled && share_goal(me, other) &&
            vec2_dot(me->way, neighbour->offset) > 0 &&
            ((me->stalled_s > SQUEEZE_S - SETTLE_S &&
              vec2_length(vec2_sub(me->goal, other->goal)) < ON_SPOT * neighbour->touch_m) ||
             has_room_beside(self, me->at, me->way, neighbour->touch_m)));
}

static void mind_walker(const CrowdSelf *self, const Neighbour *neighbour) {
    Walker *walker = self->walker;
    const Mover *me = self->mover, *other = neighbour->mover;
    float agreement = vec2_dot(me->way, other->way);
    if (other->yielding) {
        walker->claim_s = CLAIM_S;
    } else if (agreement < -0.3f && in_lane(me->way, neighbour->offset, neighbour->touch_m)) {
        if (me->stalled_s < CROWD_STALLED_S && me->stalled_s > CROWD_STALLED_S / 2) {
            stake_claim(self, neighbour->touch_m);
        }
        walker->claim_s = CLAIM_S;
    } else if (agreement > 0.5f && other->rank > me->rank && other->rank > walker->rank &&
               (other->rank & LOANS) > LOANS - FILE_LOANS) {
        borrow_rank(walker, other);
    }
    // Waiting in a queue that moves is not being stuck.
    if (!other->yielding || (other->stalled_s < CROWD_STALLED_S && neighbour == self->neighbours)) {
        walker->stalled_s =
            maths_min(walker->stalled_s, maths_max(other->stalled_s + 0.1f, 1.2f * SETTLE_S));
    }
}

static void press_on(const CrowdSelf *self) {
    Walker *walker = self->walker;
    bool wedged = false;
    for (int i = 0; self->any_close && i < self->neighbour_count; i++) {
        const Neighbour *neighbour = &self->neighbours[i];
        if (!crowd_is_close(self->mover, neighbour)) {
            continue;
        }
        if (settles_behind(self, neighbour) && crowd_in_touch(self, neighbour)) {
            walker_finish(walker, self->pose, walker->partial ? WALK_NEAREST : WALK_ARRIVED);
            return;
        }
        if (neighbour->mover->mode == MOVER_WALKING) {
            mind_walker(self, neighbour);
        }
        wedged |= neighbour->distance_m < 0.9f * neighbour->touch_m &&
                  vec2_dot(self->mover->way, neighbour->offset) > 0;
    }
    if (walker->stalled_s > SQUEEZE_S || (self->any_close && walker_is_impatient(walker)) ||
        (wedged && self->mover->squeeze > 0)) {
        squeeze_harder(self);
    }
}

static void run_timers(Walker *walker, float tick_s) {
    walker->squeeze = maths_max(walker->squeeze - tick_s, 0);
    walker->claim_s = maths_max(walker->claim_s - tick_s, 0);
    walker->claim = walker->claim_s > 0 ? walker->claim : 0;
    walker->rank_s = maths_max(walker->rank_s - tick_s, 0);
    if (walker->rank_s == 0) {
        walker->rank = 0;
        walker->stalled_s = walker->yielding ? 0 : walker->stalled_s;
        walker->yielding = false;
    }
}

void yield_mind(const CrowdSelf *self) {
    const Mover *me = self->mover;
    run_timers(self->walker, self->tick->tick_s);
    if (me->mode == MOVER_WALKING && walker_is_impatient(self->walker)) {
        self->walker->yielding = false;
        press_on(self);
        return;
    }
    if ((me->mode != MOVER_WALKING && me->mode != MOVER_IDLE) || give_way(self)) {
        return;
    }
    if (me->yielding) {
        if (self->walker->rank_s < BORROW_S / 2) {
            self->walker->yield_way = (Vec2){0, 0};
        }
    } else if (me->mode == MOVER_WALKING) {
        press_on(self);
    }
}
