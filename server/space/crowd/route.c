// Keeps one walker's path true as it, its goal and the obstacles move.
#include "space/crowd/route.h"

#include "space/crowd/crossing.h"
#include "space/crowd/orders.h"
#include "space/crowd/yield.h"

#include <string.h>

#define EASING_RANGE_M 8.0f
#define EASING_MPS 3.0f
#define GATE_REACH_M 0.5f
#define YIELDING_SHARE 0.7f // of its speed
#define NUDGE_M 0.3f
#define STUCK_S 6.0f
#define PROGRESS_M 0.25f
#define DETOUR_M 3.0f
#define SETTLED_M 0.5f

enum { REVIEW_TICKS = 8 };

static SpaceRoute route_between(const CrowdSelf *self, Vec3 from, Vec3 to, float radius_m) {
    const Walker *walker = self->walker;
    SpaceRoute route = {from, to, radius_m,
                        walker->gates_tried > SPACE_MAX_SHUNNED ? 0 : walker->gates};
    memcpy(route.shunned, walker->shunned, sizeof route.shunned);
    return route;
}

static void ask(const CrowdSelf *self) {
    if (!self->walker->asked_at) {
        self->walker->asked_at = self->tick->tick ? self->tick->tick : 1;
    }
}

static bool on_last_leg(const Walker *walker) {
    return walker->next + 1 >= walker->count && !walker->cut;
}

static void set_path(const CrowdSelf *self, const Vec3 *corners, uint32_t count) {
    Walker *walker = self->walker;
    ASSERT(count >= 1 && count <= SPACE_MAX_CORNERS);
    memcpy(walker->corners, corners, count * sizeof *corners);
    walker->status = WALK_WALKING;
    walker->next = walker->retries = 0;
    walker->count = (uint8_t)count;
    walker->cut = walker->partial = walker->has_links = false;
    walker->asked_at = 0;
    // What the goal has moved by is not held against it.
    walker->record_m +=
        walker->record_m > 0 ? vec3_distance(walker->planned_goal, walker->goal) : 0;
    walker->planned_goal = walker->goal;
}

static bool go_straight(const CrowdSelf *self) {
    Vec3 goal = self->walker->goal;
    const float *prices = self->body->prices;
    if (!space_straight(self->space, self->pose->at, goal, self->body->radius_m) ||
        (prices && space_line_cost(self->space, self->pose->at, goal, prices) >
                       1.001f * price_least(prices) * vec3_distance(self->pose->at, goal))) {
        return false;
    }
    set_path(self, &goal, 1);
    return true;
}

// Half the radius is used, since a body can slide past what it would only brush.
static bool path_is_blocked(const CrowdSelf *self) {
    const Walker *walker = self->walker;
    SpaceRoute leg = route_between(self, self->pose->at, self->pose->at, self->body->radius_m / 2);
    SpaceBlock block;
    for (int i = walker->next; i < walker->count; i++, leg.from = leg.to) {
        leg.to = walker->corners[i];
        if (!(walker->has_links && walker->link_types[i]) &&
            space_blocker(self->space, &leg, true, &block)) {
            return true;
        }
    }
    return false;
}

static bool inside_obstacle(const CrowdSelf *self) {
    Vec3 floor;
    return !space_floor(self->space, self->pose->at, false, &floor) &&
           level_island(space_level(self->space), self->pose->at);
}

// Checks the path against obstacles that have changed. False if the body is inside one.
static bool heed_obstacles(const CrowdSelf *self, uint32_t hash) {
    Walker *walker = self->walker;
    if (walker_under_way(walker) && path_is_blocked(self)) {
        walker_drop_path(walker);
        self->pose->velocity = (Vec2){0, 0};
    } else if (walker_under_way(walker) && walker->partial) {
        ask(self); // a way may have opened
    }
    bool inside = hash && inside_obstacle(self);
    // A hash that cannot match brings it here in every step, until it is out.
    walker->feet_hash = inside ? ~hash : hash;
    return !inside;
}

static void follow_goal(const CrowdSelf *self) {
    Walker *walker = self->walker;
    Vec3 drift = vec3_sub(walker->goal, walker->planned_goal);
    if (vec3_dot(drift, drift) == 0) {
        return;
    }
    float drift_m = vec3_length(drift);
    bool far = drift_m > 0.3f + 0.15f * vec3_distance(self->pose->at, walker->goal);
    if (!((on_last_leg(walker) || (far && !walker->asked_at)) && go_straight(self)) && far) {
        ask(self);
    }
}

static bool gate_within(const CrowdSelf *self, float reach_m, uint32_t *gate) {
    if (!self->walker->gates) {
        *gate = 0;
        return false;
    }
    Vec3 at = self->pose->at, leg = vec3_sub(self->walker->corners[self->walker->next], at);
    float share = reach_m / maths_max(vec3_length(leg), reach_m);
    SpaceRoute route =
        route_between(self, at, vec3_add(at, vec3_scale(leg, share)), self->body->radius_m / 2);
    SpaceBlock block;
    *gate =
        space_blocker(self->space, &route, false, &block) && block.passable ? block.obstacle : 0;
    return *gate != 0;
}

// Whether it can go straight to a point beyond its next corner, at no more cost than by the corner.
static bool can_cut_to(const CrowdSelf *self, Vec3 to) {
    const Space *space = self->space;
    const float *prices = self->body->prices;
    Vec3 at = self->pose->at, corner = self->walker->corners[self->walker->next];
    if (!space_straight(space, at, to, self->body->radius_m)) {
        return false;
    }
    float direct_m = prices ? space_line_cost(space, at, to, prices) : 0;
    return !prices || (direct_m < INFINITY &&
                       direct_m <= space_line_cost(space, at, corner, prices) +
                                       space_line_cost(space, corner, to, prices) + 0.001f);
}

// Moves the next corner on along the path while it stays in view. That rounds the bend, and keeps a
// crowd from fighting over one point.
static void nudge_corner(const CrowdSelf *self) {
    Vec3 *corner = &self->walker->corners[self->walker->next];
    Vec3 leg = vec3_sub(corner[1], corner[0]);
    float share = NUDGE_M / maths_max(vec3_length(leg), 2 * NUDGE_M);
    Vec3 further = vec3_add(*corner, vec3_scale(leg, share));
    if (can_cut_to(self, further)) {
        *corner = further;
    }
}

// A mesh's floor ends where a body's centre must, so one that turned short of a sharp corner would
// slide away along the wrong side of it.
static bool must_round_corner(const CrowdSelf *self) {
    const Vec3 *corner = &self->walker->corners[self->walker->next];
    float radius_m = self->body->radius_m;
    return level_has_storeys(space_level(self->space)) &&
           !space_straight(self->space, self->pose->at, corner[1], radius_m) &&
           space_straight(self->space, corner[0], corner[1], radius_m);
}

// A corner is passed once the next is in view, so no body need touch one, or circle to do so.
static void pass_corners(const CrowdSelf *self, bool review) {
    Walker *walker = self->walker;
    Vec3 at = self->pose->at;
    float radius_m = self->body->radius_m, stride_m = self->body->speed_mps * self->tick->tick_s;
    while (walker->next + 1 < walker->count && !walker_faces_link(walker)) {
        float distance_m = vec3_distance(at, walker->corners[walker->next]);
        bool near = distance_m < radius_m + 1 + 4 * stride_m;
        bool there =
            distance_m <= 0.05f || (distance_m <= radius_m / 2 && !must_round_corner(self));
        if (!there && !((review || near) && can_cut_to(self, walker->corners[walker->next + 1]))) {
            if (near) {
                nudge_corner(self);
            }
            break;
        }
        walker->next++;
    }
    uint32_t gate;
    if (review && !walker->asked_at && !walker->yielding &&
        !space_straight(self->space, at, walker->corners[walker->next], radius_m / 4) &&
        !gate_within(self, 1e6f, &gate)) {
        ask(self); // it has been pushed or carried off its path
    }
    if (walker->cut && walker->next + 2 >= walker->count) {
        ask(self);
    }
}

static void check_arrival(const CrowdSelf *self) {
    Walker *walker = self->walker;
    const Pose *pose = self->pose;
    // Being near is not enough if the way there is long: there is a wall between.
    if (walker_near_goal(walker, pose->at) &&
        crowd_remaining_m(walker, pose) <= 1.25f * walker->arrive_m + 0.5f) {
        walker_finish(walker, pose, WALK_ARRIVED);
    } else if (on_last_leg(walker) &&
               crowd_flat_distance(pose->at, walker->corners[walker->next]) < 0.04f) {
        if (vec3_distance(walker->goal, walker->planned_goal) > 0.25f) {
            walker_drop_path(walker);
        } else {
            walker_finish(walker, pose, walker->partial ? WALK_NEAREST : WALK_ARRIVED);
        }
    } else if ((walker->stalled_s > STUCK_S && !walker->yielding) ||
               walker->baulked_s > CROWD_DESPAIR_S) {
        walker_finish(walker, pose, WALK_STUCK);
    }
}

static void review_progress(const CrowdSelf *self) {
    Walker *walker = self->walker;
    float left_m = crowd_remaining_m(walker, self->pose);
    float enough_m = maths_min(PROGRESS_M, self->body->speed_mps * CROWD_PATIENCE_S / 4);
    if (walker->record_m == 0 || left_m < walker->record_m - enough_m || enough_m == 0 ||
        walker->status == WALK_AT_GATE) {
        walker->record_m = left_m;
        walker->baulked_s = 0;
    } else {
        // To back out of a long corridor and return takes a while, and is no cause for impatience.
        bool moving = walker->stalled_s < CROWD_STALLED_S && !walker_is_impatient(walker);
        walker->baulked_s += (moving ? 0.35f : 1) * REVIEW_TICKS * self->tick->tick_s;
    }
}

static void follow_path(const CrowdSelf *self, bool review) {
    Walker *walker = self->walker;
    pass_corners(self, review);
    bool at_gate = gate_within(self, GATE_REACH_M + self->body->radius_m / 2, &walker->gate);
    walker->status = at_gate ? WALK_AT_GATE : WALK_WALKING;
    if (review) {
        review_progress(self);
    }
    check_arrival(self);
    if (walker_faces_link(walker)) {
        crossing_approach(self);
    } else {
        walker->turn = TURN_NONE;
    }
}

// Links, marked floor or walkable boxes have changed.
static void heed_ways(const CrowdSelf *self, uint32_t hash) {
    Walker *walker = self->walker;
    walker->ways_hash = hash;
    if (walker_under_way(walker) && walker->count &&
        (walker->has_links || walker->partial || self->body->prices)) {
        ask(self);
    }
    crossing_keep_footing(self);
}

void route_tend(const CrowdSelf *self) {
    Walker *walker = self->walker;
    if (walker->ways_hash != self->ways_hash && !walker->link_type) {
        heed_ways(self, self->ways_hash);
    }
    if (walker->link_type) {
        return;
    }
    uint32_t hash = space_feet_hash(self->space);
    bool review =
        ((uint64_t)self->tick->tick + self->body->id) % REVIEW_TICKS == 0 ||
        (self->tick->strides && self->tick->strides[self->body - self->tick->bodies].ticks > 2);
    bool suspect = hash && review && walker->stalled_s > CROWD_STALLED_S;
    if ((walker->feet_hash != hash || (suspect && inside_obstacle(self))) &&
        !heed_obstacles(self, hash)) {
        return;
    }
    if (!walker_under_way(walker)) {
        return;
    }
    if (walker->next < walker->count) {
        follow_goal(self);
    } else if (walker->asked_at || !go_straight(self)) {
        walker_drop_path(walker);
        ask(self);
        return;
    }
    follow_path(self, review);
}

uint32_t route_search(const CrowdSelf *self, SpaceSearch *search, uint32_t max_steps) {
    Walker *walker = self->walker;
    SpaceRoute route = route_between(self, self->pose->at, walker->goal, self->body->radius_m);
    SpacePath path;
    route.max_steps = max_steps;
    route.height_m = self->body->height_m;
    route.agility = self->body->agility ? *self->body->agility : (Agility){0};
    route.prices = self->body->prices;
    space_path(self->space, search, &route, &path);
    if (path.status == SPACE_PATH_OUT_OF_STEPS) {
        walker->retries += walker->retries < UINT8_MAX;
    } else if (path.status != SPACE_PATH_BAD_START) {
        bool guessed = walker->cut;
        float was_left_m = crowd_remaining_m(walker, self->pose);
        set_path(self, path.count ? path.corners : &path.end, path.count ? path.count : 1);
        walker->cut = path.cut;
        for (uint32_t i = 0; i < path.count; i++) {
            walker->link_types[i] = path.link_types[i];
            walker->link_ids[i] = path.link_ids[i];
            walker->has_links |= path.link_types[i] != LINK_NONE;
        }
        walker->partial = path.status == SPACE_PATH_PARTIAL;
        // Nor is a way that turns out to be longer than it knew.
        float further_m = crowd_remaining_m(walker, self->pose) - was_left_m;
        walker->record_m +=
            walker->record_m > 0 && further_m > (guessed ? 0 : DETOUR_M) ? further_m : 0;
        follow_path(self, false);
    } else if (inside_obstacle(self)) {
        walker_drop_path(walker);
        walker->asked_at = 0;
        walker->feet_hash = ~space_feet_hash(self->space);
    } else {
        walker_finish(walker, self->pose, WALK_BAD_START);
    }
    return path.steps;
}

// It slows so as to stop at its last corner, and never overshoots any in one tick.
static void wish_along_path(const CrowdSelf *self) {
    const Walker *walker = self->walker;
    Vec2 leg = vec3_toward(self->pose->at, walker->corners[walker->next]);
    float distance_m = vec2_length(leg), speed_mps = self->body->speed_mps;
    if (walker->next + 1 == walker->count && distance_m < 2 * CROWD_STOPPING_S * speed_mps) {
        speed_mps = maths_min(speed_mps, sqrtf(distance_m * speed_mps / CROWD_STOPPING_S));
    }
    self->mover->bend = vec3_flat(walker->corners[walker->next]);
    self->mover->bends = walker->next + 1 < walker->count;
    self->mover->way = vec2_unit(leg);
    self->mover->speed_mps = maths_min(speed_mps, distance_m / self->tick->tick_s);
}

static void wish_out_of_obstacle(const CrowdSelf *self) {
    Vec3 out;
    if (space_nearest(self->space, self->pose->at, self->body->radius_m, EASING_RANGE_M, &out)) {
        Vec2 way = vec3_toward(self->pose->at, out);
        self->mover->way = vec2_unit(way);
        self->mover->speed_mps = maths_min(EASING_MPS, vec2_length(way) / self->tick->tick_s);
    }
}

static MoverMode mode_of(const CrowdSelf *self) {
    const Walker *walker = self->walker;
    if (self->body->role == CROWD_FIXED || walker->link_type) {
        return MOVER_FIXED;
    }
    if (walker->feet_hash != space_feet_hash(self->space)) {
        return MOVER_EASING;
    }
    if (walker->status == WALK_DRIVEN) {
        return MOVER_DRIVEN;
    }
    // One that waits for a ladder makes way as an idle one does.
    if (walker_under_way(walker) && walker->turn != TURN_WAITS) {
        return MOVER_WALKING;
    }
    return self->body->role == CROWD_FIRM ? MOVER_FIRM : MOVER_IDLE;
}

void route_publish(const CrowdSelf *self) {
    const Walker *walker = self->walker;
    Mover *mover = self->mover;
    *mover =
        (Mover){.at = self->pose->at,
                .velocity = self->pose->velocity,
                .goal = vec3_flat(walker->goal),
                .radius_m = self->body->radius_m,
                .height_m = self->body->height_m,
                .squeeze = walker->squeeze,
                .stalled_s = walker->stalled_s,
                .mode = (uint8_t)mode_of(self),
                .settled = walker->settled &&
                           crowd_flat_distance(self->pose->at, walker->corners[0]) < SETTLED_M};
    mover->yielding =
        walker->yielding && (mover->mode == MOVER_IDLE || mover->mode == MOVER_WALKING);
    mover->wedged = walker->wedged_s > 1;
    mover->rank = yield_rank(self);
    if (mover->yielding) {
        mover->way = walker->yield_way;
        mover->speed_mps = YIELDING_SHARE * self->body->speed_mps;
    } else if (mover->mode == MOVER_WALKING && walker->status == WALK_WALKING) {
        wish_along_path(self);
    } else if (mover->mode == MOVER_DRIVEN) {
        mover->way = vec2_unit(walker->drive);
        mover->speed_mps = vec2_length(walker->drive);
    } else if (mover->mode == MOVER_EASING) {
        wish_out_of_obstacle(self);
    }
}
