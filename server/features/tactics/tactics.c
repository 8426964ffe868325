// What makes a place good or bad to be in: the queries that spots are mostly tested with.
#include "features/features.h"
#include "features/spots/judge.h"
#include "features/spots/legs.h"
#include "features/tactics/watched.h"
#include "features/weapons/weapons.h"
#include "sim/perception/known.h"

static const float STRIDE_M = 2, HIGHEST_M = 1000;

static bool sees(const Beliefs *self, Vec3 from, float from_m, Vec3 to, float to_m) {
    return point_is_set(from) && point_is_set(to) &&
           space_sight(self->space, vec3_raise(from, maths_clamp(from_m, 0, HIGHEST_M)),
                       vec3_raise(to, maths_clamp(to_m, 0, HIGHEST_M)), NULL);
}

static float standing_eye_m(const Beliefs *self) {
    return self->kind->body.height_m * COMBAT_MUZZLE;
}

QUERY(ask_clear) {
    return cell_bool(
        sees(self, args[0].point, standing_eye_m(self), args[1].point, standing_eye_m(self)));
}

QUERY(ask_clear_to_height) {
    return cell_bool(
        sees(self, args[0].point, standing_eye_m(self), args[1].point, args[2].number));
}

QUERY(ask_path_length) {
    SpacePath path;
    if (!point_is_set(args[0].point) || !point_is_set(args[1].point))
        return cell_number(SIM_FAR);
    self_path(self, args[0].point, args[1].point, &path);
    return cell_number(path.status == SPACE_PATH_FOUND ? path.length_m : SIM_FAR);
}

// How a walk would look to someone who stands and watches.
typedef struct {
    float seen_m, nearest_m;
} Exposure;

static Exposure exposure_of(Beliefs *self, Vec3 to, Vec3 watcher) {
    const Exposure no_way = {SIM_FAR, 0};
    if (!point_is_set(to))
        return no_way;
    Exposure exposure = {0, SIM_FAR};
    Legs legs;
    legs_begin(&legs, self, self->pose->at, to);
    while (legs.path.status == SPACE_PATH_FOUND && legs_next(&legs)) {
        Vec3 leg = vec3_sub(legs.to, legs.from);
        int32_t strides = 1 + maths_floor(vec3_length(leg) / STRIDE_M);
        if (self->mind.memo)
            self->mind.memo->steps += (uint32_t)strides * EFFORT_SIGHT;
        for (int32_t i = 1; i <= strides; i++) {
            Vec3 at = vec3_add(legs.from, vec3_scale(leg, (float)i / (float)strides));
            if (!sees(self, watcher, standing_eye_m(self), at, standing_eye_m(self)))
                continue;
            exposure.seen_m += vec3_length(leg) / (float)strides;
            exposure.nearest_m = maths_min(exposure.nearest_m, vec3_distance(at, watcher));
        }
    }
    return legs.path.status == SPACE_PATH_FOUND ? exposure : no_way;
}

QUERY(ask_exposure) {
    return cell_number(exposure_of(self, args[0].point, args[1].point).seen_m);
}

QUERY(ask_closest_pass) {
    return cell_number(exposure_of(self, args[0].point, args[1].point).nearest_m);
}

typedef struct {
    const Beliefs *self;
    Vec3 at;
    float least_m;
} FireLanes;

static bool check_lane(void *context, const Known *friend) {
    FireLanes *lanes = context;
    const Weapon *weapon = weapon_named(friend->kind, NAME_NONE);
    Percept belief;
    if (!weapon || friend->distance_m > weapon->range_m ||
        !memory_belief(lanes->self, friend->handle, &belief))
        return true;
    Vec2 aim = vec2_heading(belief.facing_deg), way = vec3_toward(friend->at, lanes->at);
    float aside_m = fabsf(vec2_cross(aim, way)), eye_m = standing_eye_m(lanes->self);
    if (vec2_dot(aim, way) > 0 && aside_m < lanes->least_m &&
        sees(lanes->self, friend->at, eye_m, lanes->at, eye_m))
        lanes->least_m = aside_m;
    return true;
}

QUERY(ask_line_of_fire) {
    FireLanes lanes = {self, args[0].point, SIM_FAR};
    known_each(self, &(Sought){WORD_friend, args[0].point, SIM_FAR}, check_lane, &lanes);
    return cell_number(lanes.least_m);
}

QUERY(ask_watched) {
    return cell_bool(
        tactics_watched(self, args[0].point, self->kind->body.height_m, args[1].symbol));
}

// The angle between two places, as a third sees them.
static float apart_deg(Vec3 from, Vec3 a, Vec3 b) {
    Vec2 to_a = vec3_toward(from, a), to_b = vec3_toward(from, b);
    return maths_atan2(fabsf(vec2_cross(to_a, to_b)), vec2_dot(to_a, to_b));
}

QUERY(ask_angle_between) {
    bool known =
        point_is_set(args[0].point) && point_is_set(args[1].point) && point_is_set(args[2].point);
    return cell_number(known ? apart_deg(args[2].point, args[0].point, args[1].point) : 0);
}

// NULL unless a spot's `when`, `score` or `cost` is being run.
static const SpotPoint *judged(const Beliefs *self) {
    return self->mind.judging ? self->mind.judging->it : NULL;
}

QUERY(ask_claim_distance) {
    float least_m = SIM_FAR;
    for (uint32_t i = 0; judged(self) && i < self->mind.judging->claim_count; i++)
        least_m =
            maths_min(least_m, vec3_distance(judged(self)->at, self->mind.judging->claims[i]));
    return cell_number(least_m);
}

QUERY(ask_claim_angle) {
    float least_deg = 180;
    for (uint32_t i = 0;
         judged(self) && point_is_set(args[0].point) && i < self->mind.judging->claim_count; i++)
        least_deg = maths_min(
            least_deg, apart_deg(args[0].point, judged(self)->at, self->mind.judging->claims[i]));
    return cell_number(least_deg);
}

QUERY(ask_spot_facing) {
    return cell_number(judged(self) ? judged(self)->facing_deg : 0);
}

QUERY(ask_threat) {
    return cell_point(self->mind.judging ? self->mind.judging->question.threat : point_none());
}

QUERY(ask_range) {
    return cell_number(self->mind.judging ? self->mind.judging->question.range_m : 0);
}

QUERY(ask_here) {
    return cell_point(self->pose->at);
}

#define N VALUE_NUMBER
#define P VALUE_POINT

static const QueryDef queries[] = {
    {"clear",
     VALUE_BOOL,
     {P, P},
     ask_clear,
     "Whether there is a sight line between two places, for one of its own height standing at "
     "each.",
     "from, to",
     .words = "there is a sight line from $1 to $2|there is no sight line from $1 to $2",
     .effort = EFFORT_SIGHT},
    {"clear",
     VALUE_BOOL,
     {P, P, N},
     ask_clear_to_height,
     "Whether one of its own height, standing at one place, has a sight line to a point so many "
     "metres above another.",
     "from, to, height",
     .words = "there is a sight line from $1 to $2|there is no sight line from $1 to $2",
     .effort = EFFORT_SIGHT},
    {"path_length",
     N,
     {P, P},
     ask_path_length,
     "Metres that it would walk between two places; a million if it finds no way. It takes a "
     "search, unless the way is a straight line on a level with one floor.",
     "from, to",
     .words = "the walk from $1 to $2 is # m|there is no way from $1 to $2",
     .effort = EFFORT_PATH},
    {"exposure",
     N,
     {P, P},
     ask_exposure,
     "Metres of its way to a place that someone at another could see; a million if it finds no "
     "way.",
     "to, watcher",
     .words = "# m of the way to $1 can be seen from $2|there is no way to $1",
     .effort = 2 * EFFORT_PATH},
    {"closest_pass",
     N,
     {P, P},
     ask_closest_pass,
     "How near its way to a place comes to a watcher, in his sight; a million if he sees none of "
     "it.",
     "to, watcher",
     .words = "the way to $1 passes # m from $2|the way to $1 is out of sight of $2",
     .effort = 2 * EFFORT_PATH},
    {"line_of_fire",
     N,
     {P},
     ask_line_of_fire,
     "Metres from a point to the nearest line along which an armed friend faces, of those that it "
     "has in mind; a million if there is none.",
     "point",
     .words = "$1 is # m from a friend's line of fire|$1 is in no friend's line of fire",
     .effort = 2 * EFFORT_SIGHT},
    {"watched",
     VALUE_BOOL,
     {P, VALUE_SYMBOL},
     ask_watched,
     "Whether anyone whom it knows of, with that aspect, could see one of its own height at a "
     "point, by turning or by taking a step.",
     "point, aspect",
     .symbols = "aspect",
     .words = "$1 is in sight of some $2|$1 is out of sight of every $2",
     .effort = 10 * EFFORT_SIGHT},
    {"angle_between",
     N,
     {P, P, P},
     ask_angle_between,
     "Degrees between two places as a third sees them, from 0 to 180.",
     "a, b, from",
     .words = "$1 and $2 are # degrees apart, seen from $3",
     .range = {0, 180}},
    {"spot.claim_distance",
     N,
     {0},
     ask_claim_distance,
     "In a spot: metres from `it` to the nearest of others' claims; a million if there is none.",
     .words = "the nearest claim is # m off|nobody has a claim nearby"},
    {"spot.claim_angle",
     N,
     {P},
     ask_claim_angle,
     "In a spot: degrees from `it` to the nearest of others' claims, as seen from a point; 180 if "
     "there is none.",
     "from",
     .words = "the nearest claim is # degrees off, seen from $1"},
    {"spot.direction",
     N,
     {0},
     ask_spot_facing,
     "In a spot: which way `it` faces, if it is a place, a cover point or a doorway.",
     .words = "the spot faces # degrees"},
    {"spot.threat",
     P,
     {0},
     ask_threat,
     "In a wish for cover or a `refuge`: the place to shelter or flee from.",
     .words = "there is a threat|there is no threat|the threat"},
    {"spot.range",
     N,
     {0},
     ask_range,
     "In a wish for cover, how far it looks; in a `refuge`, how far it means to run.",
     .words = "its range is # m"},
    {"spot.here",
     P,
     {0},
     ask_here,
     "Where it stands: `at`, by a name that no blackboard entry hides.",
     .words = "it is somewhere|it is nowhere|where it stands"},
    {0},
};

const Feature tactics_feature = {.name = "tactics", .queries = queries};
