#include "features/reports/pose_report.h"

#include "features/reports/stride.h"
#include "sim/action/action.h"
#include "sim/state/footing.h"
#include "sim/tick/request.h"

static const float FASTEST_MPS = 30, SAME_PLACE_M = 0.01f;
// A `move` after a longer silence than this is meant, even if it repeats the last.
static const float LONGEST_FRAME_S = 1;
static const float ON_FLOOR_M = 0.05f, HELD_LEASH_M = 1;
// A held key's direction may swing this far between two reports, as the player looks about. A
// second key swings it 45 degrees.
static const float HELD_COSINE = 0.85f;

PoseReport pose_report_read(const Defs *defs, const Doc *doc) {
    PoseReport report = {.facing_deg = request_number(doc_get(doc, "facing"), -1e9f, 1e9f, NAN),
                         .gait = names_find(defs->names, doc_text(doc_get(doc, "gait"), "")),
                         .teleport = doc_bool(doc_get(doc, "teleport"), false)};
    if (!doc_point(doc_get(doc, "velocity"), &report.velocity))
        report.velocity = point_none();
    return report;
}

bool pose_report_settle(const Space *space, Vec3 *at, bool has_height, float slack_m) {
    const float thin_m = 0.05f, knee_m = 0.4f;
    Vec3 floor;
    if (has_height ? footing_beneath(space, *at, &floor) : space_floor(space, *at, true, &floor)) {
        at->z = has_height && at->z > floor.z + ON_FLOOR_M ? at->z : floor.z;
        return true;
    }
    // With no floor beneath, it is in a wall, or else on top of one or over a gap.
    bool storeys = level_has_storeys(space_level(space));
    bool beside = space_nearest(space, *at, thin_m, slack_m, &floor);
    float rise_m = at->z - (beside ? floor.z : level_bounds(space_level(space)).low.z);
    bool aloft = has_height && (rise_m > FOOTING_SLACK_M || (storeys && !beside));
    Vec3 knee = vec3_raise(*at, knee_m), outside = {floor.x, floor.y, knee.z};
    if (!beside || (aloft && space_sight(space, outside, knee, NULL)))
        return aloft;
    *at = (Vec3){floor.x, floor.y, aloft ? at->z : floor.z};
    return true;
}

static bool is_zero(Vec2 motion) {
    return motion.x == 0 && motion.y == 0;
}

// Whether the legs have an action that would fight a client's moving of the body.
static bool legs_are_taken(const Self *self) {
    return self->act->action && self->act->intent != INTENT_ANIMATE;
}

// Calls in one tick have no order that a player would notice, so a key that comes with the ability
// was already held.
static bool has_just_begun(const Self *self) {
    return self->act->started_at == self->mind.now;
}

static void set_gait(Self *self, const PoseReport *report, float speed_mps) {
    if (report->gait)
        self->agent->gait = (uint8_t)gait_of(report->gait);
    else if (speed_mps > 0 && !self->kind->brain_count)
        self->agent->gait = (uint8_t)stride_gait(self, speed_mps);
}

// While the server walks a player to a thing, or has him use it, his game goes on reporting. A
// report that repeats the last, or stays within the leash, is no news. One that brings him nearer
// to the thing is taken. Any other ends the action. Returns whether to take the report.
static bool overrules_legs(Self *self, const PoseReport *report) {
    Act *act = self->act;
    Vec3 at = report->at, now = self->pose->at;
    bool repeats = vec3_distance(at, self->agent->reported) < SAME_PLACE_M &&
                   (report->leash_m >= HELD_LEASH_M ||
                    world_age_s(self->world, self->agent->reported_at) <= LONGEST_FRAME_S);
    if (has_just_begun(self)) {
        act->held = is_zero(act->held) ? vec3_toward(now, at) : act->held;
        return true;
    }
    act->held = repeats ? (Vec2){0, 0} : act->held;
    if (repeats)
        return false;
    if (act->intent == INTENT_GO_TO && vec3_distance(at, act->to) < vec3_distance(now, act->to))
        return true;
    if (vec3_distance(at, now) <= (is_zero(act->held) ? report->leash_m : HELD_LEASH_M))
        return false;
    action_halt_by_moving(self);
    return true;
}

void pose_report_place(Self *self, const PoseReport *report) {
    Pose *pose = self->pose;
    bool creature = self->kind->body.type == BODY_CREATURE, driven = body_is_driven(self);
    bool player = !self->kind->brain_count && !driven;
    bool passed_over = player && legs_are_taken(self) && !overrules_legs(self, report);
    self->agent->reported_at = self->mind.now;
    if (passed_over) {
        self->agent->reported = report->at;
        return;
    }
    Vec2 velocity = stride_measure(self, report->at, report->teleport);
    if (point_is_set(report->velocity))
        velocity = vec3_flat(report->velocity);
    bool walks =
        creature && self_alive(self) && !report->teleport && vec2_length(velocity) <= FASTEST_MPS;
    pose->velocity = walks ? velocity : (Vec2){0, 0};
    pose->at = report->at;
    if (!isnan(report->facing_deg))
        pose->facing_deg = maths_wrap(report->facing_deg);
    else if (vec2_length(pose->velocity) > 0.2f && !self->walker->aiming)
        pose->facing_deg = vec2_angle(pose->velocity);
    set_gait(self, report, vec2_length(pose->velocity));
    if (creature)
        self->agent->placed_at = self->mind.now;
    // A brain that still walks its own body has only been carried there.
    if (creature && !player && !driven)
        body_land(self);
    if (!self->kind->brain_count && !self->act->action) {
        crowd_stop(self->walker);
        crowd_face_ahead(self->walker);
    }
}

// Returns whether the legs' action goes on, because this velocity is no new key.
static bool legs_keep_on(Self *self, Vec2 velocity) {
    Act *act = self->act;
    bool same_key =
        act->ability &&
        (has_just_begun(self) || vec2_dot(vec2_unit(act->held), vec2_unit(velocity)) > HELD_COSINE);
    if (!is_zero(velocity) && !same_key) {
        action_halt_by_moving(self);
        return false;
    }
    act->held = velocity;
    act->drives_on = !is_zero(velocity);
    return true;
}

void pose_report_drive(Self *self, const PoseReport *report) {
    bool turns = !isnan(report->facing_deg), drives = point_is_set(report->velocity);
    Vec2 velocity = drives ? vec3_flat(report->velocity) : (Vec2){0, 0};
    if (drives) {
        body_land(self);
        bool yields = legs_are_taken(self) && legs_keep_on(self, velocity);
        self->act->drives_on &= yields;
        if (self->walker->status == WALK_DRIVEN || !self->act->action ||
            (!yields && !is_zero(velocity)))
            crowd_drive(self->walker, velocity);
        if (!turns && !self->act->action)
            crowd_face_ahead(self->walker);
    }
    set_gait(self, report, vec2_length(velocity));
    if (turns) {
        self->pose->facing_deg = maths_wrap(report->facing_deg);
        crowd_face(self->walker, self->pose->facing_deg);
    }
}
