// The three body states, carried out by the server or left to the game that has taken the body.
#include "sim/action/body.h"

#include "sim/action/action.h"
#include "sim/perception/beliefs.h"
#include "sim/perception/noise.h"
#include "sim/perception/senses.h"
#include "sim/state/footing.h"
#include "sim/state/presence.h"
#include "sim/state/runtime.h"
#include "sim/state/tags.h"

#include <string.h>

// A followed goal is streamed again once it has moved this far.
static const float RESTATE_GOAL_M = 1;
// After this long, a gate that would not open is worth trying again.
static const float SHUN_S = 30;
static const float DOOR_NOISE_M = 5, DOOR_ALARM = 0.3f;

static void begin_intent(Self *self, Intent intent, Name animation, Handle target, float seconds) {
    Act *act = self->act;
    ASSERT(intent != INTENT_NONE);
    act->intent = (uint8_t)intent;
    // Legs and hands share one series of ids, so that a game's `finish` names only one intent.
    uint32_t legs_id = self_legs(self)->intent_id, hands_id = self_hands(self)->intent_id;
    act->intent_id = (legs_id > hands_id ? legs_id : hands_id) + 1;
    act->intent_at = self->mind.now;
    act->intent_s = seconds;
    act->report = STATUS_RUNNING;
    act->animation = animation;
    act->target = target;
    act->to = point_none();
}

// Ends the intent unless it is still running, so that a repeat of it gets a new id.
static Status conclude(Self *self, Status status) {
    if (status != STATUS_RUNNING)
        self->act->intent = INTENT_NONE;
    return status;
}

static void stand(Self *self) {
    if (self->walker->status != WALK_DRIVEN && self->walker->status != WALK_IDLE)
        crowd_stop(self->walker);
}

typedef struct {
    Handle thing, user;
} Claim;

static void apply_release(World *world, const void *data) {
    const Claim *claim = data;
    if (!world_presence(world, claim->thing) ||
        world->agents[handle_slot(claim->thing)].user != claim->user)
        return;
    // It may have claimed the same thing again since.
    if (world_presence(world, claim->user) &&
        world->agents[handle_slot(claim->user)].claim == claim->thing)
        return;
    world->agents[handle_slot(claim->thing)].user = HANDLE_NONE;
    world_refresh(world, handle_slot(claim->thing));
}

void body_release(Self *self) {
    Agent *agent = self->agent;
    stand(self);
    crowd_face_ahead(self->walker);
    self->act->intent = INTENT_NONE;
    if (agent->granted)
        self_tag(self, self->handle, 0, agent->granted);
    if (agent->claim)
        self_queue(self, apply_release, &(Claim){agent->claim, self->handle}, sizeof(Claim));
    agent->granted = 0;
    agent->claim = HANDLE_NONE;
}

float body_face(Self *self, Vec3 point) {
    Vec2 way = vec3_toward(self->pose->at, point);
    if (!point_is_set(point) || vec2_dot(way, way) < 1e-4f)
        return 0;
    float wanted_deg = vec2_angle(way);
    crowd_face(self->walker, wanted_deg);
    if (self->act->intent != INTENT_GO_TO &&
        !(vec3_distance(self->act->to, point) < RESTATE_GOAL_M))
        self->act->to = point;
    return fabsf(maths_turn(self->pose->facing_deg, wanted_deg));
}

void body_place(Self *self, Vec3 at) {
    self_turn_by(self, self->mind.now + 1);
    if (!body_is_driven(self) && point_is_set(at))
        self->pose->at = at;
}

void body_land(Self *self) {
    const float anywhere_m = 10;
    if (self->agent->placed_at && !(self->agent->tags & TAG(away)))
        footing_near(self->world->space, self->pose->at, self->kind->body.radius_m, anywhere_m,
                     &self->pose->at);
    self->agent->placed_at = 0;
}

// Deals with the shut gate ahead.
static Status meet_gate(Self *self, const Walk *walk, uint32_t id) {
    Handle handle = world_find(self->world, id);
    const Presence *gate = world_presence(self->world, handle);
    if (!gate || !gate->kind->obstacle || gate->tags & (TAG(open) | TAG(dead)))
        return STATUS_RUNNING;
    bool opens = gate->kind->obstacle->gate == SPACE_GATE_DOOR && walk->doors == DOORS_OPEN;
    if (opens && !(gate->tags & (TAG(locked) | TAG(blocked)))) {
        self_tag(self, handle, TAG(open), 0);
        self_noise(self, &(Noise){.at = gate->at,
                                  .radius_m = DOOR_NOISE_M,
                                  .alarm = DOOR_ALARM,
                                  .name = WORD_open_door,
                                  .by = self->handle});
        return STATUS_RUNNING;
    }
    // It learns that a door will not open only on reaching it.
    if (self->walker->status != WALK_AT_GATE)
        return STATUS_RUNNING;
    self->agent->blocker = handle;
    if (!opens)
        return action_fail(self, "something shut is in the way");
    crowd_shun(self->walker, gate->id);
    self->agent->shunned_at = self->mind.now;
    return STATUS_RUNNING;
}

float body_gap_m(const Beliefs *self, Vec3 from, Handle other, Vec3 at) {
    const Kind *kind = beliefs_kind(self, other);
    float apart_m = vec2_length(vec3_toward(from, at)) -
                    (self->kind->body.radius_m + beliefs_extent_m(self, other));
    float above_m = at.z - from.z - self->kind->body.height_m;
    float below_m = from.z - at.z - (kind ? kind->body.height_m : 0);
    return vec2_length((Vec2){maths_max(apart_m, 0), maths_max(maths_max(above_m, below_m), 0)});
}

bool body_has_clear_reach(const Self *self, Vec3 from, Vec3 at) {
    const float hand_m = SPACE_LOW_COVER_M + 0.1f, stretch_m = 0.3f;
    float up_m = maths_min(at.z - from.z, self->kind->body.height_m) + stretch_m;
    return space_sight(self->space, vec3_raise(from, maths_max(hand_m, up_m)),
                       vec3_raise(at, hand_m), NULL);
}

static bool is_beside_perch(const Self *self, const Walk *walk) {
    const float arm_m = 0.8f, lowest_m = 0.25f;
    Vec3 at = self->pose->at;
    return walk->to_touch && walk->to.z > at.z + lowest_m &&
           body_gap_m(&self->beliefs, at, walk->target, walk->to) <= arm_m &&
           body_has_clear_reach(self, at, walk->to);
}

// One that stands beneath a goal has arrived only if it could reach up to it.
static Status end_of_walk(Self *self, const Walk *walk) {
    bool overhead = walk->to.z - self->walker->goal.z > self->kind->body.height_m + walk->within_m;
    WalkStatus status = self->walker->status;
    switch (status == WALK_ARRIVED && overhead ? WALK_NEAREST : status) {
    case WALK_ARRIVED: return STATUS_SUCCESS;
    case WALK_NEAREST: {
        if (is_beside_perch(self, walk))
            return STATUS_SUCCESS;
        Doc *event = self_emit(self, "unreachable");
        doc_add_point(event, "goal", walk->to);
        doc_add_point(event, "at", self->pose->at);
        return walk->near_enough ? STATUS_SUCCESS : action_fail(self, "there is no way there");
    }
    case WALK_STUCK:
        if (!body_is_driven(self))
            return action_fail(self, "it is stuck");
        // A game may hold a body still for reasons of its own, so the walk starts again.
        crowd_stop(self->walker);
        crowd_go(self->walker, self->pose, self->walker->goal, walk->within_m);
        return STATUS_RUNNING;
    default: return action_fail(self, "it stands inside a wall");
    }
}

static void begin_walk(Self *self, const Walk *walk) {
    begin_intent(self, INTENT_GO_TO, NAME_NONE, walk->target, 0);
    crowd_stop(self->walker);
    if (self->agent->shunned_at && world_age_s(self->world, self->agent->shunned_at) > SHUN_S) {
        crowd_forget_shunned(self->walker);
        self->agent->shunned_at = 0;
    }
}

// Paths aim for the floor beneath a goal that is in the air. Most goals stand still on the floor,
// and are looked up only once.
static Vec3 path_goal(const Self *self, Vec3 to) {
    if (!level_has_storeys(self->defs->level))
        return (Vec3){to.x, to.y, 0};
    Vec3 floor, last = self->walker->goal;
    if ((to.x == last.x && to.y == last.y && to.z == last.z) ||
        !footing_near(self->world->space, to, self->kind->body.radius_m, 1, &floor) ||
        to.z - floor.z <= FOOTING_SLACK_M)
        return to;
    return floor;
}

// The game finds the way, so all that is left is to open the door ahead, and to see it arrive.
static Status follow_game(Self *self, const Walk *walk) {
    const float door_reach_m = 1.2f;
    Vec3 at = self->pose->at;
    if (vec2_length(vec3_toward(at, walk->to)) <= walk->within_m &&
        fabsf(walk->to.z - at.z) <= maths_max(walk->within_m, self->kind->body.height_m))
        return STATUS_SUCCESS;
    SpaceRoute ahead = {
        .from = at,
        .to = vec3_shift(at, vec2_scale(vec2_heading(self->pose->facing_deg), door_reach_m)),
        .radius_m = self->kind->body.radius_m};
    SpaceBlock block;
    return self->kind->body.opens_doors && space_blocker(self->world->space, &ahead, false, &block)
               ? meet_gate(self, walk, block.obstacle)
               : STATUS_RUNNING;
}

Status body_go_to(Self *self, const Walk *walk) {
    Act *act = self->act;
    if (!point_is_set(walk->to))
        return conclude(self, action_fail(self, "it does not know where that is"));
    if (self->kind->body.type != BODY_CREATURE || self->agent->tags & (TAG(hidden) | TAG(away)))
        return conclude(self, action_fail(self, "it cannot walk"));
    if (act->intent != INTENT_GO_TO || act->target != walk->target)
        begin_walk(self, walk);
    if (act->report != STATUS_RUNNING)
        return conclude(self, act->report);
    // Written with `!`, so that it also holds while `to` is unset, which is NaN.
    if (!(vec3_distance(act->to, walk->to) < RESTATE_GOAL_M))
        act->to = walk->to;
    if (!body_is_driven(self))
        body_land(self);
    self->agent->gait = (uint8_t)walk->gait;
    if (body_is_driven(self) && self->agent->navigates)
        return conclude(self, follow_game(self, walk));
    bool doors =
        walk->doors == DOORS_STOP || (walk->doors == DOORS_OPEN && self->kind->body.opens_doors);
    self->walker->gates =
        (uint8_t)((doors ? SPACE_GATE_DOOR : 0) | (walk->windows ? SPACE_GATE_WINDOW : 0));
    // The floor for a goal on a crate is beside it, and has used up some of the distance already.
    Vec3 goal = path_goal(self, walk->to);
    crowd_go(self->walker, self->pose, goal,
             walk->within_m - vec2_length(vec3_toward(goal, walk->to)));
    if (crowd_walk_over(self->walker))
        return conclude(self, end_of_walk(self, walk));
    return conclude(self, self->walker->gate ? meet_gate(self, walk, self->walker->gate)
                                             : STATUS_RUNNING);
}

static Status perform(Self *self, Intent intent, Name animation, float seconds, Handle target,
                      bool server_times) {
    Act *act = self->act;
    if (act->intent != intent || act->animation != animation)
        begin_intent(self, intent, animation, target, seconds);
    act->target = target;
    if (act->report != STATUS_RUNNING)
        return conclude(self, act->report);
    if (!server_times && body_is_driven(self) && !self->agent->timed)
        return STATUS_RUNNING;
    self_turn_by(self, act->intent_at + defs_ticks(self->defs, seconds) - 1);
    bool over = (int64_t)self->mind.now - act->intent_at + 1 >= defs_ticks(self->defs, seconds);
    return conclude(self, over ? STATUS_SUCCESS : STATUS_RUNNING);
}

Status body_animate(Self *self, Name animation, float seconds, Handle target) {
    stand(self);
    return perform(self, INTENT_ANIMATE, animation, seconds, target, animation == WORD_idle);
}

Status body_use(Self *self, Handle thing, Name animation, float seconds) {
    stand(self);
    return perform(self, INTENT_USE, animation, seconds, thing, false);
}

Status body_show(Self *self, Name animation, float seconds, Handle target) {
    return perform(self, INTENT_ANIMATE, animation, seconds, target, true);
}
