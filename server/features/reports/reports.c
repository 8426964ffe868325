// What a game tells the server of the bodies that it moves; its orders; and its own actions.
#include "base/text.h"
#include "features/features.h"
#include "features/game/game.h"
#include "sim/perception/memory.h"
#include "sim/state/ground.h"
#include "sim/state/presence.h"
#include "sim/state/runtime.h"
#include "sim/tick/inputs.h"
#include "sim/tick/think.h"

// Further than this in one report is a jump, which makes no footsteps.
static const float FASTEST_MPS = 30;

void game_set_gait(Self *self, const Doc *report, float speed_mps) {
    const char *named = doc_text(doc_get(report, "gait"), NULL);
    const float *speeds = self->kind->body.speed_mps;
    if (named)
        self->agent->gait = (uint8_t)gait_of(names_find(self->defs->names, named));
    else if (speed_mps > 0.05f && !self->kind->brain_count)
        self->agent->gait = speed_mps > (speeds[GAIT_WALK] + speeds[GAIT_RUN]) / 2     ? GAIT_RUN
                            : speed_mps < (speeds[GAIT_SNEAK] + speeds[GAIT_WALK]) / 2 ? GAIT_SNEAK
                                                                                       : GAIT_WALK;
}

void game_place(Self *self, Vec3 at, const Doc *report) {
    Agent *agent = self->agent;
    Pose *pose = self->pose;
    Vec3 given;
    float since_s = maths_max(world_age_s(self->world, agent->placed_at), 1 / self->mind.rate_hz);
    Vec2 velocity = doc_point(doc_get(report, "velocity"), &given)
                        ? vec3_flat(given)
                        : vec2_scale(vec3_toward(pose->at, at), 1 / since_s);
    bool creature = self->kind->body.type == BODY_CREATURE;
    pose->velocity = creature && vec2_length(velocity) <= FASTEST_MPS ? velocity : (Vec2){0, 0};
    pose->at = at;
    if (doc_get(report, "facing"))
        pose->facing_deg = maths_wrap(request_number(doc_get(report, "facing"), -1e9f, 1e9f, 0));
    else if (vec2_length(pose->velocity) > 0.2f && !self->walker->aiming)
        pose->facing_deg = vec2_angle(pose->velocity);
    game_set_gait(self, report, vec2_length(pose->velocity));
    // A brain that still walks its own body has only been carried there.
    if (creature && (!self->kind->brain_count || body_is_driven(self)))
        agent->placed_at = self->mind.now;
    if (!self->kind->brain_count && !self->act->action) {
        crowd_stop(self->walker);
        crowd_face_ahead(self->walker);
    }
}

static SimResult check_poses(const Request *request) {
    DOC_EACH(report, doc_get(request->args, "agents")) {
        SimResult result = request_point(request, doc_get(report, "at"), false, NULL);
        if (result)
            return result;
    }
    return SIM_OK;
}

static bool held_by_another(const Request *request, const Self *self) {
    return body_is_driven(self) && self->agent->driver != request->client;
}

// A game's physics and the level here never quite agree, so a pose in a wall is eased out of it,
// and one for an agent that has gone is passed over.
static void apply_poses(const Request *request, Self *unused) {
    (void)unused;
    World *world = request->world;
    DOC_EACH(report, doc_get(request->args, "agents")) {
        Handle handle = inputs_find(world, report, NULL);
        if (!handle)
            continue;
        Self self = world_self(world, handle_slot(handle));
        Vec3 at, floor;
        int numbers = doc_point(doc_get(report, "at"), &at);
        // One that is away, as in a duct, is not on the floor, and only its holder can move it.
        bool away = self.agent->tags & TAG(away);
        bool creature = self.kind->body.type == BODY_CREATURE && !away;
        if (game_ignores(&self) || held_by_another(request, &self) ||
            (away && !body_is_driven(&self)))
            continue;
        if ((creature || numbers < 3) && world_floor(world, at, numbers, &floor))
            at = floor;
        else if (creature)
            space_nearest(world->space, at, 0.05f, 1, &at);
        game_place(&self, at, report);
        if (!self_alive(&self))
            self.pose->velocity = (Vec2){0, 0};
        world_refresh(world, self.slot);
    }
}

// A report on an intent that is over, or an agent that has gone, is late and not an error.
static void apply_finish(const Request *request, Self *unused) {
    (void)unused;
    Handle handle = inputs_find(request->world, request->args, NULL);
    if (!handle)
        return;
    Self self = world_self(request->world, handle_slot(handle));
    if (!body_is_driven(&self) || held_by_another(request, &self) || !self.act->intent ||
        self.act->report != STATUS_RUNNING ||
        doc_number(doc_get(request->args, "action"), 0) != self.act->intent_id)
        return;
    bool ok = doc_bool(doc_get(request->args, "ok"), true);
    self.act->report = (uint8_t)(ok ? STATUS_SUCCESS
                                    : action_fail(&self, doc_text(doc_get(request->args, "reason"),
                                                                  "the game said that it failed")));
}

// Every fallback that can stand without a brain is a plain number, bool or word.
static Value fallback_value(const Defs *defs, const ParamDef *param) {
    Value value = *param->fallback ? value_empty(param->type) : (Value){0};
    if (value.type == VALUE_NUMBER)
        value.as.number = strtof(param->fallback, NULL);
    else if (value.type == VALUE_BOOL)
        value.as.truth = text_same(param->fallback, "true");
    else if (value.type == VALUE_SYMBOL)
        value.as.symbol = names_find(defs->names, param->fallback);
    return value;
}

static SimResult check_arg_names(const Request *request, const ActionDef *action,
                                 const Doc *given) {
    const char *names[MIND_MAX_PARAMS] = {0};
    size_t count = 0;
    for (; count < MIND_MAX_PARAMS && action->params[count].name; count++)
        names[count] = action->params[count].name;
    DOC_EACH(arg, doc_is(given, DOC_MAP) ? given : NULL) {
        if (defs_pick(names, count, arg->key, "parameter", request->error) < 0)
            return SIM_BAD_ARGUMENT;
    }
    return SIM_OK;
}

static const ActionDef *find_action(const Request *request) {
    const Defs *defs = request->world->defs;
    Spelling spelling = {.typed = doc_text(doc_get(request->args, "action"), "")};
    for (size_t i = 0; i < defs->actions.count; i++) {
        if (scope_same_name(defs->actions.items[i]->name, spelling.typed))
            return defs->actions.items[i];
        spelling_offer(&spelling, defs->actions.items[i]->name);
    }
    error_set(request->error, "unknown action '%.80s'%s", spelling.typed, spelling_hint(&spelling));
    return NULL;
}

static SimResult read_order(const Request *request, const ActionDef *action,
                            Value args[MIND_MAX_PARAMS]) {
    const Doc *given = doc_get(request->args, "args");
    SimResult result = check_arg_names(request, action, given);
    for (int i = 0; !result && i < MIND_MAX_PARAMS && action->params[i].name; i++) {
        const ParamDef *param = &action->params[i];
        const Doc *arg = doc_get(given, param->name);
        if (arg)
            result = request_value(request, arg,
                                   param->type == VALUE_POINT && doc_is_number(arg) ? VALUE_AGENT
                                                                                    : param->type,
                                   &args[i]);
        else if (param->fallback)
            args[i] = fallback_value(request->world->defs, param);
        else
            result =
                request_fail(request, SIM_BAD_ARGUMENT, "%s needs '%s'", action->name, param->name);
    }
    return result;
}

static SimResult check_order(const Request *request) {
    if (!doc_get(request->args, "action"))
        return SIM_OK;
    const ActionDef *action = find_action(request);
    return action ? read_order(request, action, (Value[MIND_MAX_PARAMS]){{0}}) : SIM_BAD_ARGUMENT;
}

static void apply_order(const Request *request, Self *self) {
    const ActionDef *action = doc_get(request->args, "action") ? find_action(request) : NULL;
    Value args[MIND_MAX_PARAMS] = {{0}};
    if (!action && self->act->ordered)
        action_halt(self);
    self_wake(self);
    if (!action || read_order(request, action, args) != SIM_OK)
        return;
    if (action->lasts && self_alive(self))
        think_halt(self);
    self->ordering = true;
    uint32_t ticket = self->act->ticket;
    Status status =
        self_alive(self) ? action_start(self, action, args, NULL) : action_fail(self, "it is dead");
    // One that took the body says so itself, when it ends.
    if (ticket == self->act->ticket)
        action_report_order(self, action, status);
}

static const InputDef inputs[] = {{"poses", false, check_poses, apply_poses},
                                  {"finish", false, NULL, apply_finish},
                                  {"order", true, check_order, apply_order},
                                  {0}};

const Feature reports_feature = {.name = "reports", .inputs = inputs};

Status game_action_step(Self *self, const Value *args) {
    const GameAction *action = action_running(self)->behaviour;
    Value place = {0};
    for (int i = MIND_MAX_PARAMS; i-- > 0;)
        if (args[i].type == VALUE_AGENT || args[i].type == VALUE_POINT)
            place = args[i];
    Handle target = place.type == VALUE_AGENT ? place.as.agent : HANDLE_NONE;
    Status status;
    if (action->intent == INTENT_GO_TO) {
        status = body_go_to(self, &(Walk){.to = memory_locate(&self->beliefs, place),
                                          .within_m = target ? 1.2f : 0.3f,
                                          .gait = GAIT_WALK,
                                          .target = target});
        self->act->animation = action->animation;
    } else {
        status = action->intent == INTENT_USE
                     ? body_use(self, target, action->animation, action->seconds)
                     : body_animate(self, action->animation, action->seconds, target);
        body_face(self, memory_locate(&self->beliefs, place));
    }
    // What the game has reported stands, and the game sees to the effects.
    if (status != STATUS_SUCCESS || self->act->report != STATUS_RUNNING)
        return status;
    if (random_unit(self->mind.random) >= action->success)
        return action_fail(self, "its stand-in failed");
    const Calls *effects =
        &((const GameKind *)self->kind->features[FEATURE_game])->effects[action->index];
    Ticket unused;
    for (uint32_t i = 0; i < effects->count; i++)
        call_start(effects->items[i], &self->mind, &unused);
    return STATUS_SUCCESS;
}
