// What bullets, jets and blasts meet.
#include "base/sort.h"
#include "features/weapons/weapons.h"
#include "sim/life/damage.h"
#include "sim/perception/known.h"
#include "sim/state/effects.h"
#include "sim/state/runtime.h"

static const float NEAR_MISS_M = 1.3f;     // a round this close suppresses
static const float SIGHTS_M = 0.5f;        // a body this close to the line is being aimed at
static const float FRIEND_MARGIN_M = 0.2f; // the room that a shooter leaves round a friend
static const float WIDEST_BODY_M = 1.5f;

typedef struct {
    Vec3 from, way; // `way` is a metre long, seen from above
    float length_m;
    uint32_t obstacle; // the id of what it ends on, if that is a thing
} FireLine;

// Where a body lies in relation to a line.
typedef struct {
    float along_m, aside_m;
} LineOffset;

Vec3 ballistics_muzzle(const Beliefs *self) {
    return vec3_raise(self->pose->at, self->kind->body.height_m * COMBAT_MUZZLE);
}

// A point on the floor stands for whoever is there. One off it is from a crosshair, and is exact.
static Vec3 mark_of_point(const Beliefs *self, Vec3 at) {
    const float on_floor_m = 0.15f;
    Vec3 floor;
    if (!space_floor(self->space, at, false, &floor))
        floor = self->pose->at;
    return fabsf(at.z - floor.z) > on_floor_m
               ? at
               : vec3_raise(at, self->kind->body.height_m * COMBAT_CHEST);
}

Vec3 ballistics_mark(const Beliefs *self, Value target) {
    Percept belief;
    const Kind *kind = target.type == VALUE_AGENT ? beliefs_kind(self, target.as.agent) : NULL;
    if (!kind || !memory_belief(self, target.as.agent, &belief)) {
        Vec3 at = target.type == VALUE_POINT ? target.as.point : point_none();
        return point_is_set(at) ? mark_of_point(self, at) : at;
    }
    const BodyDef *body = &kind->body;
    if (!belief.visible)
        return vec3_raise(belief.at, body->height_m * COMBAT_CHEST);
    float lead_s = maths_min(beliefs_age_s(self, belief.sensed_at), 0.2f);
    float height_m = belief.tags & TAG(crouching) ? body->crouch_m : body->height_m;
    return vec3_raise(vec3_shift(belief.at, vec2_scale(belief.velocity, lead_s)),
                      height_m * COMBAT_CHEST);
}

static Vec3 line_point(const FireLine *line, float along_m) {
    return vec3_add(line->from, vec3_scale(line->way, along_m));
}

// A flatter line is treated as level: it meets a body at its axis, and its range is as seen from
// above.
static bool is_steep(const FireLine *line) {
    return fabsf(line->way.z) > 0.4f;
}

static float room_m(float from, float way, float low, float high) {
    return way > 1e-6f ? (high - from) / way : way < -1e-6f ? (low - from) / way : SIM_FAR;
}

float ballistics_reach_m(const Beliefs *self, Vec2 way, float range_m) {
    Box bounds = level_bounds(self->defs->level);
    Vec3 at = self->pose->at;
    return maths_clamp(maths_min(room_m(at.x, way.x, bounds.low.x, bounds.high.x),
                                 room_m(at.y, way.y, bounds.low.y, bounds.high.y)),
                       0, range_m);
}

// From the muzzle through a mark, turned a little, as far as the level lets it go.
static FireLine cast(const Beliefs *self, Vec3 mark, float range_m, float yaw_deg,
                     float pitch_deg) {
    FireLine line = {.from = ballistics_muzzle(self)};
    Vec2 toward = vec3_toward(line.from, mark);
    float distance_m = vec2_length(toward);
    Vec2 way =
        vec2_heading((distance_m > 0.01f ? vec2_angle(toward) : self->pose->facing_deg) + yaw_deg);
    float slope = (mark.z - line.from.z) / maths_max(distance_m, 0.01f) + maths_sin(pitch_deg);
    line.way = (Vec3){way.x, way.y, slope};
    line.length_m =
        ballistics_reach_m(self, way, range_m / (is_steep(&line) ? vec3_length(line.way) : 1));
    SpaceHit hit;
    if (!space_sight(self->space, line.from, line_point(&line, line.length_m), &hit)) {
        line.length_m = vec2_length(vec3_toward(line.from, hit.at));
        line.obstacle = hit.obstacle;
    }
    return line;
}

static LineOffset offset_of(const FireLine *line, Vec3 at) {
    Vec2 toward = vec3_toward(line->from, at), way = vec3_flat(line->way);
    return (LineOffset){vec2_dot(toward, way), fabsf(vec2_cross(way, toward))};
}

static bool in_the_open(const Beliefs *self, const Presence *body) {
    return body->handle && body->handle != self->handle &&
           !(body->tags & (TAG(dead) | TAG(hidden) | TAG(away)));
}

// A steep line may enter a body from below or above, so the whole chord through it counts.
static bool crosses_steeply(const FireLine *line, const Presence *body, LineOffset offset,
                            float margin_m) {
    float radius_m = body->kind->body.radius_m + margin_m;
    float half_m = sqrtf(maths_max(radius_m * radius_m - offset.aside_m * offset.aside_m, 0));
    float near_m = maths_max(offset.along_m - half_m, 0),
          far_m = maths_min(offset.along_m + half_m, line->length_m);
    float in_z = line_point(line, near_m).z - body->at.z,
          out_z = line_point(line, far_m).z - body->at.z;
    return near_m < far_m && maths_max(in_z, out_z) >= -margin_m &&
           maths_min(in_z, out_z) <= body->top_m + 0.1f + margin_m;
}

// Whether a line passes through a body that is `margin_m` larger all round.
static bool crosses(const FireLine *line, const Presence *body, float margin_m) {
    LineOffset offset = offset_of(line, body->at);
    if (is_steep(line))
        return crosses_steeply(line, body, offset, margin_m);
    float height_m = line_point(line, offset.along_m).z - body->at.z;
    return offset.along_m > 0 && offset.along_m <= line->length_m &&
           offset.aside_m <= body->kind->body.radius_m + margin_m && height_m >= -margin_m &&
           height_m <= body->top_m + 0.1f + margin_m;
}

static PointRuns runs_near(const Self *self, const FireLine *line) {
    const float near_m = NEAR_MISS_M + WIDEST_BODY_M;
    Vec2 half = {fabsf(line->way.x) * line->length_m / 2 + near_m,
                 fabsf(line->way.y) * line->length_m / 2 + near_m};
    return points_around(&self->world->creatures, line_point(line, line->length_m / 2), half, half);
}

// The creatures that a line may touch or narrowly miss.
#define NEAR_LINE_EACH(point, self, line) \
    for (PointRuns runs = runs_near(self, line); points_next_run(&runs);) \
        for (const Point *(point) = runs.begin; (point) < runs.end; (point)++) \
            if (offset_of(line, (point)->at).aside_m <= \
                NEAR_MISS_M + (self)->defs->largest_radius_m)

static bool in_cone(const Beliefs *self, const Weapon *weapon, const FireLine *line,
                    const Presence *body) {
    LineOffset offset = offset_of(line, body->at);
    float radius_m = body->kind->body.radius_m;
    return in_the_open(self, body) &&
           vec3_distance(self->pose->at, body->at) <= weapon->range_m + radius_m &&
           maths_atan2(maths_max(offset.aside_m - radius_m, 0), offset.along_m) <=
               weapon->cone_deg / 2 &&
           space_sight(self->space, line->from, vec3_raise(body->at, body->top_m * COMBAT_CHEST),
                       NULL);
}

typedef struct {
    const Beliefs *self;
    const Weapon *weapon;
    FireLine line;
    bool blocked;
} Aim;

static Aim aim_at(const Beliefs *self, const Weapon *weapon, Vec3 mark) {
    float reach_m = weapon->cone_deg > 0
                        ? weapon->range_m
                        : maths_min(vec3_distance(ballistics_muzzle(self), mark), weapon->range_m);
    return (Aim){self, weapon, cast(self, mark, reach_m, 0, 0)};
}

static bool blocks(const Aim *aim, const Presence *body) {
    return aim->weapon->cone_deg > 0
               ? in_cone(aim->self, aim->weapon, &aim->line, body)
               : in_the_open(aim->self, body) && crosses(&aim->line, body, FRIEND_MARGIN_M);
}

static bool check_friend(void *context, const Known *friend) {
    Aim *aim = context;
    const BodyDef *body = &friend->kind->body;
    float top_m = (friend->tags & TAG(crouching) ? body->crouch_m : body->height_m) * COMBAT_MUZZLE;
    aim->blocked = blocks(aim, &(Presence){.handle = friend->handle,
                                           .kind = friend->kind,
                                           .tags = friend->tags,
                                           .at = friend->at,
                                           .top_m = top_m});
    return !aim->blocked;
}

bool ballistics_knows_friend_in_way(const Beliefs *self, const Weapon *weapon, Vec3 mark) {
    if (!weapon->spares_friends)
        return false;
    Aim aim = aim_at(self, weapon, mark);
    float half_m = (weapon->cone_deg > 0 ? 2 * weapon->range_m : aim.line.length_m) / 2;
    Vec3 middle = weapon->cone_deg > 0 ? self->pose->at : line_point(&aim.line, half_m);
    known_each(self, &(Sought){WORD_friend, middle, half_m + 2 * WIDEST_BODY_M, .glances = true},
               check_friend, &aim);
    return aim.blocked;
}

static bool is_friend_in_way(const Aim *aim, const Presence *body) {
    return body->handle && combat_friends(aim->self, body->kind) && blocks(aim, body);
}

// With a finger on the trigger, it looks down the barrel.
static bool friend_in_way(const Self *self, const Weapon *weapon, Vec3 mark) {
    if (!weapon->spares_friends)
        return false;
    Aim aim = aim_at(&self->beliefs, weapon, mark);
    if (weapon->cone_deg > 0) {
        POINTS_EACH(point, &self->world->creatures, self->pose->at, weapon->range_m + WIDEST_BODY_M)
        if (is_friend_in_way(&aim, &self->world->presences[point->item]))
            return true;
        return false;
    }
    NEAR_LINE_EACH(point, self, &aim.line)
    if (is_friend_in_way(&aim, &self->world->presences[point->item]))
        return true;
    return false;
}

typedef struct {
    Handle victim, by;
    Name weapon;       // for being aimed at
    float suppression; // otherwise
} Threat;

static void apply_threat(World *world, const void *data) {
    const Threat *threat = data;
    if (!world_presence(world, threat->victim))
        return;
    Self victim = world_self(world, handle_slot(threat->victim));
    CombatState *state = combat_state(&victim.beliefs);
    if (!state)
        return;
    if (threat->weapon) {
        victim.pace->woken |= world_age_s(world, state->aimed_at) > 1;
        state->aimed_at = world->clock.now;
        state->aimed_by = threat->by;
        state->aimed_with = threat->weapon;
    } else {
        state->suppression =
            maths_min(combat_suppression(&victim.beliefs) + threat->suppression, 1);
        state->suppressed_at = world->clock.now;
    }
}

void ballistics_aim(Self *self, const Weapon *weapon, Vec3 mark) {
    FireLine line = cast(&self->beliefs, mark, weapon->range_m, 0, 0);
    NEAR_LINE_EACH(point, self, &line) {
        const Presence *body = &self->world->presences[point->item];
        if (!in_the_open(&self->beliefs, body) || combat_friends(&self->beliefs, body->kind) ||
            !crosses(&line, body, SIGHTS_M))
            continue;
        Threat threat = {body->handle, self->handle, weapon->name, 0};
        self_queue_for(self, body->handle, apply_threat, &threat, sizeof threat);
    }
}

// A round that strikes the cover in front of someone counts as near.
static void suppress(Self *self, const FireLine *line, float amount) {
    NEAR_LINE_EACH(point, self, line) {
        const Presence *body = &self->world->presences[point->item];
        LineOffset offset = offset_of(line, body->at);
        if (!in_the_open(&self->beliefs, body) || combat_friends(&self->beliefs, body->kind) ||
            offset.along_m < 0 || offset.along_m > line->length_m + NEAR_MISS_M + 0.5f ||
            offset.aside_m > NEAR_MISS_M ||
            fabsf(line_point(line, offset.along_m).z - body->at.z - 1) > 2)
            continue;
        Threat threat = {body->handle, self->handle, NAME_NONE, amount};
        self_queue_for(self, body->handle, apply_threat, &threat, sizeof threat);
    }
}

// Shortens the line to the first body on it, which it returns; or NULL.
static const Presence *first_body(const Self *self, FireLine *line) {
    const Presence *first = NULL;
    float nearest_m = 0;
    NEAR_LINE_EACH(point, self, line) {
        const Presence *body = &self->world->presences[point->item];
        if (!in_the_open(&self->beliefs, body) || !crosses(line, body, 0))
            continue;
        float along_m = is_steep(line) ? (body->at.z + body->top_m / 2 - line->from.z) / line->way.z
                                       : offset_of(line, body->at).along_m;
        if (!first || along_m < nearest_m || (along_m == nearest_m && body->id < first->id)) {
            first = body;
            nearest_m = along_m;
        }
    }
    if (first)
        line->length_m = nearest_m;
    return first;
}

static void strike(Self *self, const Weapon *weapon, Handle victim) {
    const Presence *body = world_presence(self->world, victim);
    if (body && body->kind->body.health > 0 && weapon->damage > 0)
        self_hit(self,
                 &(Damage){victim, self->handle, weapon->damage, weapon->cause, point_none()});
}

static void announce(Self *self, const Weapon *weapon, const FireLine *line, Handle target) {
    Doc *event = self_emit(self, "shot");
    doc_add_text(event, "weapon", defs_text(self->defs, weapon->name));
    doc_add_point(event, "from", line->from);
    doc_add_point(event, "to", line_point(line, line->length_m));
    world_add_id(self->world, event, "target", target);
    if (weapon->cone_deg > 0)
        doc_add_float(event, "cone", weapon->cone_deg);
}

static void fire_cone(Self *self, const Weapon *weapon, Vec3 mark, Handle target) {
    FireLine line = cast(&self->beliefs, mark, weapon->range_m, 0, 0);
    announce(self, weapon, &line, target);
    POINTS_EACH(point, &self->world->creatures, self->pose->at, weapon->range_m + WIDEST_BODY_M) {
        const Presence *body = &self->world->presences[point->item];
        if (in_cone(&self->beliefs, weapon, &line, body))
            strike(self, weapon, body->handle);
    }
    suppress(self, &line, weapon->suppression);
}

// The sum of two draws bunches the rounds towards the middle.
static float scatter(Self *self, float spread_deg) {
    float first = random_unit(self->mind.random);
    return (first + random_unit(self->mind.random) - 1) * spread_deg / 2;
}

static bool fire_pellet(Self *self, const Weapon *weapon, Vec3 mark, float spread_deg,
                        Handle target) {
    float yaw_deg = scatter(self, spread_deg), pitch_deg = scatter(self, spread_deg / 2);
    FireLine line = cast(&self->beliefs, mark, weapon->range_m, yaw_deg, pitch_deg);
    const Presence *body = first_body(self, &line);
    if (body && weapon->spares_friends && combat_friends(&self->beliefs, body->kind))
        return false;
    announce(self, weapon, &line, target);
    strike(self, weapon, body ? body->handle : world_find(self->world, line.obstacle));
    suppress(self, &line, weapon->suppression / (float)weapon->pellets);
    return true;
}

bool ballistics_fire(Self *self, const Weapon *weapon, Vec3 mark, float spread_deg, Handle target) {
    if (friend_in_way(self, weapon, mark))
        return false;
    bool fired = weapon->cone_deg > 0;
    if (fired)
        fire_cone(self, weapon, mark, target);
    for (int i = 0; weapon->cone_deg <= 0 && i < weapon->pellets; i++)
        fired |= fire_pellet(self, weapon, mark, spread_deg, target);
    return fired;
}

static float blast_share(const Blast *blast, const Presence *body) {
    return 1 - vec3_distance(blast->at, body->at) / blast->radius_m;
}

// Low cover shelters a body that crouches behind it.
static bool blast_reaches(const World *world, const Blast *blast, const Presence *body) {
    return body->handle && body->handle != blast->source && blast_share(blast, body) > 0 &&
           body->kind->body.health > 0 && !(body->tags & (TAG(dead) | TAG(away))) &&
           space_sight(world->space, vec3_raise(blast->at, 0.9f),
                       vec3_raise(body->at, body->top_m * COMBAT_CHEST), NULL);
}

void ballistics_blast(World *world, const void *data) {
    const Blast *blast = data;
    Doc *event = world_emit(world, "explosion", blast->source);
    doc_add_point(event, "at", blast->at);
    doc_add_float(event, "radius", blast->radius_m);
    world_add_id(world, event, "by", blast->by);
    const Points *indices[] = {&world->creatures, &world->things};
    Arena *scratch = &world->runtime->workers[0].arena; // reset at each step
    LIST(Damage) hits = {0};
    LIST(Sorted) by_id = {0};
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        POINTS_EACH(point, indices[i], blast->at, blast->radius_m) {
            const Presence *body = &world->presences[point->item];
            if (!blast_reaches(world, blast, body))
                continue;
            LIST_PUSH_IN(scratch, by_id, (Sorted){body->id, hits.count});
            LIST_PUSH_IN(scratch, hits,
                         (Damage){body->handle, blast->by, blast->damage * blast_share(blast, body),
                                  blast->cause, blast->at, blast->by != blast->source});
        }
    sort_by_key(by_id.items, by_id.count);
    for (size_t i = 0; i < by_id.count; i++)
        world_hit(world, &hits.items[by_id.items[i].item]);
}
