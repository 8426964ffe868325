// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha). Each neighbour rules
// out a half-plane of velocities, and the body takes the nearest to its wish that is left. A wall
// adds a half-plane once a slide has met it.
#include "space/crowd/avoid.h"

#define HORIZON_S 0.6f
#define PARTING_S 0.15f // over which bodies that overlap draw apart
#define PARTING_MPS 1.5f
#define GAP_M 0.02f // kept between bodies, so that rounding does not make them touch

enum { MOST_WALLS = 2, MOST_LIMITS = CROWD_NEIGHBOURS + MOST_WALLS };

// Allows the velocities v with dot(v, normal) >= least.
typedef struct {
    Vec2 normal;
    float least;
} HalfPlane;

static inline float breach(HalfPlane limit, Vec2 velocity) {
    return limit.least - vec2_dot(limit.normal, velocity);
}

static bool avoids_too(const Mover *mover) {
    return mover->mode == MOVER_DRIVEN || mover->way.x != 0 || mover->way.y != 0;
}

// The part of the avoiding that falls to `me`.
static float share_of(const Mover *me, const Mover *other) {
    if (!avoids_too(other)) {
        return other->mode == MOVER_IDLE && !avoids_too(me) ? 0.5f : 1;
    }
    return 0.5f;
}

static float clearance_m(const Mover *me, const Neighbour *neighbour) {
    const Mover *other = neighbour->mover;
    bool solid =
        other->mode == MOVER_FIXED || other->mode == MOVER_DRIVEN || me->mode == MOVER_DRIVEN;
    float squeeze = solid ? 0 : maths_max(me->squeeze, other->squeeze);
    return (neighbour->touch_m + GAP_M) * (1 - maths_min(squeeze, 1));
}

// The outward normal of the edge of the cone of colliding velocities that `closing` is nearer to.
static Vec2 cone_normal(const Neighbour *neighbour, Vec2 closing, float radius_m) {
    Vec2 toward = vec2_scale(neighbour->offset, 1 / neighbour->distance_m);
    float sine = radius_m / neighbour->distance_m, cosine = sqrtf(maths_max(1 - sine * sine, 0));
    float side = vec2_cross(toward, closing) > 0 ? cosine : -cosine;
    return vec2_sub(vec2_scale(vec2_left(toward), side), vec2_scale(toward, sine));
}

static HalfPlane limit_for(const CrowdSelf *self, const Neighbour *neighbour, float radius_m) {
    const Mover *me = self->mover, *other = neighbour->mover;
    Vec2 closing = vec2_sub(me->velocity, other->velocity), normal;
    float change; // to `closing`, along the normal, that just avoids a collision
    // A driven body is not steered: it is only kept from walking into others.
    if (neighbour->distance_m <= radius_m || me->mode == MOVER_DRIVEN || !avoids_too(me)) {
        float gap_m = neighbour->distance_m - radius_m;
        float within_s = gap_m > 0 ? 2 * self->tick->tick_s : PARTING_S;
        normal = vec2_scale(neighbour->offset, -1 / neighbour->distance_m);
        change = maths_min(-gap_m / maths_max(within_s, self->tick->tick_s), PARTING_MPS) -
                 vec2_dot(closing, normal);
    } else {
        float per_s = 1 / maths_max(HORIZON_S, 2 * self->tick->tick_s);
        Vec2 from_cap = vec2_sub(closing, vec2_scale(neighbour->offset, per_s));
        float along = vec2_dot(from_cap, neighbour->offset), length2 = vec2_dot(from_cap, from_cap);
        if (along < 0 && along * along > radius_m * radius_m * length2) {
            float length = sqrtf(length2);
            normal = vec2_scale(from_cap, 1 / length);
            change = radius_m * per_s - length;
        } else {
            normal = cone_normal(neighbour, closing, radius_m);
            change = -vec2_dot(closing, normal);
        }
    }
    return (HalfPlane){normal, vec2_dot(me->velocity, normal) + share_of(me, other) * change};
}

// The point of limit `index`'s edge, within the speed and the limits before it, nearest the target.
static bool best_on_edge(const HalfPlane *limits, int index, float speed, Vec2 target, Vec2 *best) {
    HalfPlane edge = limits[index];
    float half2 = speed * speed - edge.least * edge.least;
    if (half2 < 0) {
        return false;
    }
    Vec2 foot = vec2_scale(edge.normal, edge.least), along = vec2_left(edge.normal);
    float high = sqrtf(half2), low = -high;
    for (int i = 0; i < index && low <= high; i++) {
        float rate = vec2_dot(limits[i].normal, along), lack = breach(limits[i], foot);
        if (rate > 1e-5f) {
            low = maths_max(low, lack / rate);
        } else if (rate < -1e-5f) {
            high = maths_min(high, lack / rate);
        } else if (lack > 1e-5f) {
            return false;
        }
    }
    if (low > high) {
        return false;
    }
    *best = vec2_add(foot, vec2_scale(along, maths_clamp(vec2_dot(target, along), low, high)));
    return true;
}

static bool satisfy(const HalfPlane *limits, int count, float speed, Vec2 target, Vec2 *best) {
    *best = target;
    for (int i = 0; i < count; i++) {
        if (breach(limits[i], *best) > 0 && !best_on_edge(limits, i, speed, target, best)) {
            return false;
        }
    }
    return true;
}

// When no velocity meets every limit, those of bodies are eased alike, by as little as will do.
// Standing still meets every wall's, so easing until it meets the rest always does.
static Vec2 solve(const HalfPlane *limits, int walls, int count, float speed, Vec2 target) {
    Vec2 best, tried;
    if (satisfy(limits, count, speed, target, &best)) {
        return best;
    }
    HalfPlane eased[MOST_LIMITS];
    float too_little = 0, enough = 0;
    for (int i = walls; i < count; i++) {
        enough = maths_max(enough, limits[i].least);
    }
    best = (Vec2){0, 0};
    for (int round = 0; round < 5; round++) {
        float ease = (too_little + enough) / 2;
        for (int i = 0; i < count; i++) {
            eased[i] = (HalfPlane){limits[i].normal, limits[i].least - (i < walls ? 0 : ease)};
        }
        if (satisfy(eased, count, speed, target, &tried)) {
            enough = ease;
            best = tried;
        } else {
            too_little = ease;
        }
    }
    return best;
}

// Returns how many limits there are. Looking for a wall between two bodies is dear, so a limit that
// `preferred` meets is taken on trust, and its neighbour is noted in `unchecked`.
static int body_limits(const CrowdSelf *self, Vec2 preferred, float speed, HalfPlane *limits,
                       const Neighbour **unchecked) {
    const Mover *me = self->mover;
    int count = 0;
    for (int i = 0; i < self->neighbour_count; i++) {
        const Neighbour *neighbour = &self->neighbours[i];
        float radius_m = clearance_m(me, neighbour);
        if (radius_m < GAP_M) {
            continue;
        }
        HalfPlane limit = limit_for(self, neighbour, radius_m);
        bool met = breach(limit, preferred) <= 0;
        if (limit.least > -speed && (met || crowd_in_touch(self, neighbour))) {
            unchecked[count] = met ? neighbour : NULL;
            limits[count++] = limit;
        }
    }
    return count;
}

// Drops the limits of those who are behind a wall, and returns how many are left.
static int check_limits(const CrowdSelf *self, HalfPlane *limits, const Neighbour **unchecked,
                        int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (!unchecked[i] || crowd_in_touch(self, unchecked[i])) {
            limits[kept++] = limits[i];
        }
    }
    return kept;
}

// One that stands lets others do the avoiding, and only drifts out of those that it overlaps.
static Vec2 drift_apart(const CrowdSelf *self) {
    Vec2 drift = {0, 0};
    bool firm = self->mover->mode == MOVER_FIRM, overlaps = false;
    for (int i = 0; i < self->neighbour_count && (firm || self->mover->mode == MOVER_IDLE); i++) {
        const Neighbour *neighbour = &self->neighbours[i];
        float overlap_m = clearance_m(self->mover, neighbour) - 2 * GAP_M - neighbour->distance_m;
        overlaps |= overlap_m > GAP_M;
        // A firm one leaves it to an idle one, unless that is wedged too tightly to make room.
        uint8_t other = neighbour->mover->mode;
        bool moved =
            !firm || other == MOVER_FIRM || (other == MOVER_IDLE && neighbour->mover->wedged);
        if (overlap_m > GAP_M && moved && crowd_in_touch(self, neighbour)) {
            float rate = overlap_m / (2 * maths_max(PARTING_S, self->tick->tick_s));
            drift = vec2_sub(drift, vec2_scale(neighbour->offset, rate / neighbour->distance_m));
        }
    }
    self->walker->wedged_s = overlaps ? self->walker->wedged_s + self->tick->tick_s : 0;
    return vec2_scale(drift, PARTING_MPS / maths_max(vec2_length(drift), PARTING_MPS));
}

// As space_slide, but forbidden floor is a wall too: the step is turned aside until it keeps off.
static Vec3 slide(const CrowdSelf *self, Vec2 step) {
    static const Vec2 turns[] = {
        {1, 0}, {0.75f, 0.43f}, {0.75f, -0.43f}, {0.25f, 0.43f}, {0.25f, -0.43f}};
    const CrowdBody *body = self->body;
    Vec3 at = self->pose->at;
    if (!body->prices || self->mover->mode == MOVER_DRIVEN) {
        return space_slide(self->space, at, step, body->radius_m);
    }
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        Vec3 end = space_slide(
            self->space, at,
            vec2_add(vec2_scale(step, turns[i].x), vec2_scale(vec2_left(step), turns[i].y)),
            body->radius_m);
        if (space_line_cost(self->space, at, end, body->prices) < INFINITY) {
            return end;
        }
    }
    return at;
}

void avoid_and_move(const CrowdSelf *self, Vec2 preferred) {
    Pose *pose = self->pose;
    float tick_s = self->tick->tick_s;
    float speed = maths_max(maths_max(self->body->speed_mps, 0.5f), vec2_length(preferred));
    HalfPlane limits[MOST_LIMITS], *first = limits + MOST_WALLS;
    bool stands = !avoids_too(self->mover) && preferred.x == 0 && preferred.y == 0;
    const Neighbour *unchecked[CROWD_NEIGHBOURS];
    int bodies = stands ? 0 : body_limits(self, preferred, speed, first, unchecked);
    preferred = stands ? drift_apart(self) : preferred;
    Vec3 end;
    // Walls' half-planes go in front of the bodies', in the places that were left free for them.
    for (int walls = 0;; walls++) {
        Vec2 velocity = solve(first, walls, walls + bodies, speed, preferred);
        if (vec2_dot(velocity, velocity) < 1e-6f) {
            pose->velocity = (Vec2){0, 0};
            return;
        }
        Vec2 step = vec2_scale(velocity, tick_s);
        end = slide(self, step);
        Vec2 pushed = vec3_toward(vec3_shift(pose->at, step), end);
        bool met_wall = vec2_dot(pushed, pushed) > 1e-6f;
        Vec2 made = vec2_scale(vec3_toward(pose->at, end), 1 / tick_s);
        // One on its far side must not change how it slides along a wall.
        bodies = met_wall && walls == 0 ? check_limits(self, first, unchecked, bodies) : bodies;
        if (!met_wall || bodies == 0 || walls == MOST_WALLS) {
            pose->velocity = met_wall ? made : velocity;
            break;
        }
        Vec2 normal = vec2_unit(pushed);
        *--first = (HalfPlane){normal, maths_min(vec2_dot(made, normal), 0)};
    }
    pose->at = end;
}
