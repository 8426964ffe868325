// Actions that move and turn the body.
#include "features/features.h"
#include "features/movement/chase.h"
#include "features/refuge/refuge.h"
#include "sim/action/action.h"
#include "sim/perception/memory.h"
#include "sim/state/ground.h"

#include <string.h>

#define GAIT_PARAM(fallback) \
    { "gait", VALUE_SYMBOL, fallback, "sneak, walk or run.", "gait" }

static Handle agent_in(Value value) {
    return value.type == VALUE_AGENT ? value.as.agent : HANDLE_NONE;
}

static Status go_to_step(Self *self, const Value *args) {
    const char *doors = defs_text(self->defs, args[3].as.symbol);
    Walk walk = {.to = memory_locate(&self->beliefs, args[0]),
                 .gait = gait_of(args[1].as.symbol),
                 .within_m = args[2].as.number,
                 .target = agent_in(args[0]),
                 .doors = strcmp(doors, "stop") == 0    ? DOORS_STOP
                          : strcmp(doors, "avoid") == 0 ? DOORS_AVOID
                                                        : DOORS_OPEN,
                 .windows = args[4].as.truth,
                 .near_enough = args[6].as.truth,
                 .to_touch = agent_in(args[0]) != HANDLE_NONE};
    // Bodies cannot overlap, so the distance to an agent is between their edges.
    if (walk.target)
        walk.within_m += self->kind->body.radius_m + beliefs_extent_m(&self->beliefs, walk.target);
    Status status = walk.target ? chase_go_to(self, walk) : body_go_to(self, &walk);
    if (status == STATUS_RUNNING && args[5].type != VALUE_NONE)
        body_face(self, memory_locate(&self->beliefs, args[5]));
    return status;
}

static Status flee_step(Self *self, const Value *args) {
    // One who chose again before he had gone anywhere would dither between two refuges.
    const float rethink_s = 1.5f, least_leg_m = 4;
    Act *act = self->act;
    Gait gait = gait_of(args[2].as.symbol);
    Vec3 threat = memory_locate(&self->beliefs, args[0]);
    if (!point_is_set(threat))
        return act->phase ? STATUS_SUCCESS
                          : action_fail(self, "it does not know what to flee from");
    float gap_m = vec3_distance(threat, self->pose->at);
    if (gap_m >= args[1].as.number)
        return STATUS_SUCCESS;
    if (self->mind.now >= act->until) {
        act->point = refuge_choose(&self->beliefs, threat,
                                   maths_clamp(args[1].as.number - gap_m + 3, 6, 14));
        float leg_s = least_leg_m / maths_max(self->kind->body.speed_mps[gait], 0.5f);
        act->until = world_after(self->world, maths_max(rethink_s, leg_s));
        act->phase = 1;
    }
    self_turn_by(self, act->until);
    if (!point_is_set(act->point))
        return action_fail(self, "it is cornered");
    Status status = body_go_to(
        self, &(Walk){.to = act->point, .within_m = 1, .gait = gait, .near_enough = true});
    if (status == STATUS_SUCCESS)
        act->until = 0;
    return status == STATUS_FAILURE ? status : STATUS_RUNNING;
}

static Status wander_start(Self *self, const Value *args) {
    Vec3 centre =
        args[1].type == VALUE_NONE ? self->agent->home : memory_locate(&self->beliefs, args[1]);
    self->act->point =
        self_random_point(&self->beliefs, centre, maths_clamp(args[0].as.number, 0, 10000));
    return point_is_set(self->act->point)
               ? STATUS_RUNNING
               : action_fail(self, "there is no floor there that it can reach");
}

static Status wander_step(Self *self, const Value *args) {
    return body_go_to(self, &(Walk){.to = self->act->point,
                                    .within_m = 0.5f,
                                    .gait = gait_of(args[2].as.symbol),
                                    .near_enough = true});
}

static Status route_step(Self *self, const Value *args) {
    Agent *agent = self->agent;
    if (!agent->route)
        return action_fail(self, "it has no route");
    const Route *route = &self->defs->routes.items[agent->route - 1];
    if (self->act->phase)
        return body_animate(self, WORD_idle, args[1].as.number, HANDLE_NONE);
    Status status = body_go_to(self, &(Walk){.to = route->points[agent->route_next % route->count],
                                             .within_m = 0.4f,
                                             .gait = gait_of(args[0].as.symbol),
                                             .near_enough = true});
    if (status == STATUS_RUNNING)
        return status;
    agent->route_next = (uint16_t)((agent->route_next + 1u) % route->count);
    self->act->phase = 1;
    return status == STATUS_SUCCESS && args[1].as.number > 0 ? STATUS_RUNNING : status;
}

static Status face_step(Self *self, const Value *args) {
    const float patience_s = 3, near_deg = 3;
    Vec3 point = memory_locate(&self->beliefs, args[0]);
    if (!point_is_set(point))
        return action_fail(self, "it does not know where that is");
    Status status = body_animate(self, WORD_idle, patience_s, agent_in(args[0]));
    return body_face(self, point) <= near_deg ? STATUS_SUCCESS : status;
}

static Status look_around_start(Self *self, const Value *args) {
    (void)args;
    self->act->number = self->pose->facing_deg;
    self->act->phase = (uint8_t)random_below(self->mind.random, 2);
    return STATUS_RUNNING;
}

static Status look_around_step(Self *self, const Value *args) {
    float share =
        world_age_s(self->world, self->act->started_at) / maths_max(args[0].as.number, 0.01f);
    float swing_deg = maths_sin(360 * maths_min(share, 1)) * args[1].as.number / 2;
    Status status = body_animate(self, WORD_idle, args[0].as.number, HANDLE_NONE);
    crowd_face(self->walker, self->act->number + (self->act->phase ? swing_deg : -swing_deg));
    return status;
}

static Status look_at(Self *self, const Value *args) {
    Vec3 point = memory_locate(&self->beliefs, args[0]);
    self->agent->look = point_is_set(point) ? point : (Vec3){0, 0, 0};
    self->agent->look_until = point_is_set(point) ? world_after(self->world, args[1].as.number) : 0;
    return STATUS_SUCCESS;
}

static Status wait_step(Self *self, const Value *args) {
    Status status = body_animate(self, WORD_idle, args[0].as.number, agent_in(args[1]));
    if (args[1].type != VALUE_NONE)
        body_face(self, memory_locate(&self->beliefs, args[1]));
    return status;
}

static Status animate_start(Self *self, const Value *args) {
    Vec3 to = memory_locate(&self->beliefs, args[3]);
    self->act->point = point_none();
    if (args[3].type == VALUE_NONE)
        return STATUS_RUNNING;
    if (!point_is_set(to) ||
        !space_nearest(self->world->space, to, self->kind->body.radius_m, 1, &self->act->point))
        return action_fail(self, "there is nowhere to land");
    return STATUS_RUNNING;
}

static Status animate_step(Self *self, const Value *args) {
    Act *act = self->act;
    float left = (float)defs_ticks(self->defs, args[1].as.number) -
                 (float)(self->mind.now - act->started_at);
    Status status = body_animate(self, args[0].as.symbol, args[1].as.number, agent_in(args[2]));
    if (args[2].type != VALUE_NONE)
        body_face(self, memory_locate(&self->beliefs, args[2]));
    if (!point_is_set(act->point))
        return status;
    act->to = act->point;
    Vec3 step = vec3_scale(vec3_sub(act->point, self->pose->at), 1 / maths_max(left, 1));
    if (!args[4].as.truth)
        body_place(self, space_slide(self->world->space, self->pose->at, vec3_flat(step),
                                     self->kind->body.radius_m));
    else if (status == STATUS_SUCCESS)
        body_place(self, act->point); // in one go, so that a halt never leaves it inside anything
    return status;
}

static Status shun(Self *self, const Value *args) {
    uint32_t id = world_id(self->world, args[0].as.agent);
    if (!id)
        return action_fail(self, "there is no such gate");
    crowd_shun(self->walker, id);
    self->agent->shunned_at = self->mind.now;
    return STATUS_SUCCESS;
}

static const ActionDef actions[] = {
    {"go_to",
     "Walks to a point, or follows an agent to where it believes that one is, leading one that "
     "moves. If there is no way, "
     "it goes to the nearest point, emits `unreachable`, and fails.",
     {{"to", VALUE_POINT, NULL, "Where to."},
      GAIT_PARAM("walk"),
      {"within", VALUE_NUMBER, "0.3",
       "How near is there, in metres; for an agent, between their edges."},
      {"doors", VALUE_SYMBOL, "open",
       "`open` them and go round those that will not; `stop` at a shut one and fail, setting "
       "`blocker`; or `avoid` shut ones.",
       "open|stop|avoid"},
      {"windows", VALUE_BOOL, "false",
       "Plans through windows too, and stops at one as at a shut door."},
      {"face", VALUE_POINT, "", "What to face on the way."},
      {"near_enough", VALUE_BOOL, "false", "Succeeds at the nearest point, if there is no way."}},
     LASTING(.step = go_to_step, .limbs = LIMBS_LEGS)},
    {"flee",
     "Runs until it is far enough from something, by way of its kind's `refuge`. Fails if it is "
     "cornered.",
     {{"from", VALUE_POINT, NULL, "The danger."},
      {"distance", VALUE_NUMBER, "15", "How far is enough, in metres."},
      GAIT_PARAM("run")},
     LASTING(.step = flee_step, .limbs = LIMBS_LEGS)},
    {"wander",
     "Walks to one random point that it can reach.",
     {{"radius", VALUE_NUMBER, "10", "In metres."},
      {"around", VALUE_POINT, "", "The centre; by default, `home`."},
      GAIT_PARAM("walk")},
     LASTING(.start = wander_start, .step = wander_step, .limbs = LIMBS_LEGS)},
    {"follow_route",
     "Walks to the next point of its route, which loops. Fails if it has none.",
     {GAIT_PARAM("walk"), {"pause", VALUE_NUMBER, "0", "Seconds to stand there."}},
     LASTING(.step = route_step, .limbs = LIMBS_LEGS)},
    {"face",
     "Stands and turns towards something.",
     {{"to", VALUE_POINT, NULL, "What to face."}},
     LASTING(.step = face_step, .limbs = LIMBS_LEGS)},
    {"look_around",
     "Stands and turns to one side, then the other.",
     {{"seconds", VALUE_NUMBER, "3", "How long it takes."},
      {"angle", VALUE_NUMBER, "160", "The whole sweep, in degrees."}},
     LASTING(.start = look_around_start, .step = look_around_step, .limbs = LIMBS_LEGS)},
    {"look_at",
     "Aims the cones that have `follows_look`, without turning the body.",
     {{"at", VALUE_POINT, NULL, "Where; `none` stops."},
      {"seconds", VALUE_NUMBER, "2", "For how long."}},
     AT_ONCE(look_at)},
    {"wait",
     "Stands still.",
     {{"seconds", VALUE_NUMBER, "1", "For how long."},
      {"face", VALUE_POINT, "", "What to face meanwhile."}},
     LASTING(.step = wait_step, .limbs = LIMBS_LEGS)},
    {"animate",
     "Plays an animation, which may move the body.",
     {{"name", VALUE_SYMBOL, NULL, "What the game should play."},
      {"seconds", VALUE_NUMBER, "1", "How long it lasts."},
      {"face", VALUE_POINT, "", "What to face meanwhile."},
      {"to", VALUE_POINT, "", "Where it carries the body, as a roll does."},
      {"through", VALUE_BOOL, "false",
       "Lands there whatever is between, as a dive through a window does."}},
     LASTING(.start = animate_start, .step = animate_step, .carries = true)},
    {"shun",
     "Plans round a door or window for the next 30 seconds.",
     {{"gate", VALUE_AGENT, NULL, "Which one: usually `blocker`."}},
     AT_ONCE(shun)},
    {0},
};

QUERY(ask_gap_to) {
    Vec3 at = memory_locate(self, (Value){VALUE_AGENT, args[0]});
    return cell_number(point_is_set(at) ? body_gap_m(self, self->pose->at, args[0].agent, at)
                                        : SIM_FAR);
}

static const QueryDef queries[] = {
    {"gap_to",
     VALUE_NUMBER,
     {VALUE_AGENT},
     ask_gap_to,
     "Metres between its body and where it believes another's to be, as `attack` measures its "
     "`reach`. One who stands on a crate is as near as his legs.",
     "agent",
     .words = "it is # m from touching $1"},
    {0}};

const Feature movement_feature = {.name = "movement", .actions = actions, .queries = queries};
