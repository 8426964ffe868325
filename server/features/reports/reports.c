// What a game tells the server of the bodies that it moves; its orders; and its own actions.
#include "base/text.h"
#include "features/features.h"
#include "features/game/game.h"
#include "features/reports/placing.h"
#include "sim/action/crossing.h"
#include "sim/perception/memory.h"
#include "sim/state/runtime.h"
#include "sim/tick/inputs.h"
#include "sim/tick/think.h"

// A report on an intent that is over, or an agent that has gone, is late and not an error.
static void apply_finish(const Request *request, Self *unused) {
    (void)unused;
    Handle handle = inputs_find(request->world, request->args, NULL);
    if (!handle)
        return;
    Self self = world_self(request->world, handle_slot(handle));
    double id = doc_number(doc_get(request->args, "action"), 0);
    self.act = id == self_hands(&self)->intent_id ? self_hands(&self) : self_legs(&self);
    if (!body_is_driven(&self) || self.agent->driver != request->client)
        return;
    const char *failure =
        doc_bool(doc_get(request->args, "ok"), true)
            ? NULL
            : doc_text(doc_get(request->args, "reason"), "the game said that it failed");
    if (id && id == crossing_intent(self.walker))
        crossing_finish(&self, failure);
    else if (self.act->intent && self.act->report == STATUS_RUNNING && id == self.act->intent_id)
        self.act->report = (uint8_t)(failure ? action_fail(&self, failure) : STATUS_SUCCESS);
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
    if (!action)
        action_halt_if(self, true);
    self_wake(self);
    if (!action || read_order(request, action, args) != SIM_OK)
        return;
    if (action->lasts && self_alive(self))
        think_halt(self);
    self->ordering = true;
    uint32_t tickets = self_legs(self)->ticket + self_hands(self)->ticket;
    Status status =
        self_alive(self) ? action_start(self, action, args, NULL) : action_fail(self, "it is dead");
    // One that took the body says so itself, when it ends.
    if (tickets == self_legs(self)->ticket + self_hands(self)->ticket)
        action_report_order(self, action, status);
}

static const InputDef inputs[] = {
    {"move", true, placing_check_move, placing_apply_move, .is_sample = true},
    {"poses", false, placing_check_poses, placing_apply_poses, .is_sample = true},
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
