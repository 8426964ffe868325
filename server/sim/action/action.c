// Starting, advancing and ending an agent's actions; and the table through which brains do so.
#include "sim/action/action.h"

#include "base/text.h"
#include "sim/state/action_args.h"
#include "sim/state/runtime.h"

#include <stdio.h>
#include <string.h>

enum { ABILITY_MAX_DEPTH = 4 };

Status action_fail(Self *self, const char *reason) {
    char *failure = self->act->failure;
    if (reason != failure) {
        // The whole array is hashed and saved, so no tail of an older reason may stay.
        memset(failure, 0, sizeof self->act->failure);
        snprintf(failure, sizeof self->act->failure, "%s", reason);
        text_mend_utf8(failure);
    }
    return STATUS_FAILURE;
}

const ActionDef *action_running(const Self *self) {
    return self->act->action ? self->defs->actions.items[self->act->action - 1] : NULL;
}

void action_report_order(Self *self, const ActionDef *action, Status status) {
    Doc *event = self_emit(self, "order_done");
    doc_add_text(event, "action", action->name);
    doc_add_bool(event, "ok", status == STATUS_SUCCESS);
    if (status != STATUS_SUCCESS)
        doc_add_text(event, "reason", status == STATUS_FAILURE ? self->act->failure : "halted");
}

// STATUS_RUNNING means that it is halted before its end.
static void finish(Self *self, Status status) {
    const ActionDef *action = action_running(self);
    const Behaviour *behaviour = action->behaviour;
    Act *act = self->act;
    ASSERT(action->lasts);
    if (behaviour->end) {
        Value args[MIND_MAX_PARAMS];
        action_args(self, args);
        behaviour->end(self, args);
    }
    if (act->ordered)
        action_report_order(self, action, status);
    if (status == STATUS_SUCCESS)
        act->succeeded = act->ticket;
    act->action = 0;
    act->ordered = false;
    body_release(self);
}

void action_halt(Self *self) {
    if (self->act->action)
        finish(self, STATUS_RUNNING);
}

static uint16_t action_number(const Defs *defs, const ActionDef *action) {
    size_t index = 0;
    while (defs->actions.items[index] != action)
        index++;
    return (uint16_t)(index + 1);
}

Status action_start(Self *self, const ActionDef *action, const Value *args, Ticket *ticket) {
    const Behaviour *behaviour = action->behaviour;
    if (behaviour->delegate)
        return behaviour->delegate(self, args, ticket);
    ASSERT(action->lasts ? behaviour->step || behaviour->start : behaviour->start != NULL);
    if (!action->lasts)
        return behaviour->start(self, args);
    if (!self_alive(self))
        return action_fail(self, "it is dead");
    Act *act = self->act;
    if (act->action) {
        finish(self, STATUS_RUNNING);
        action_fail(self, "another action took the body");
    }
    act->action = action_number(self->defs, action);
    act->ticket = act->ticket % UINT32_MAX + 1; // wraps past 0, which means none
    act->started_at = self->mind.now;
    act->ordered = self->ordering;
    act->phase = 0;
    act->count = 0;
    act->until = 0;
    act->number = 0;
    act->point = (Vec3){0, 0, 0};
    action_keep_args(act, action, args);
    Status status = behaviour->start ? behaviour->start(self, args) : STATUS_RUNNING;
    if (status != STATUS_RUNNING)
        finish(self, status);
    else if (ticket)
        *ticket = act->ticket;
    return status;
}

void action_advance(Self *self) {
    const ActionDef *action = action_running(self);
    if (!action)
        return;
    const Behaviour *behaviour = action->behaviour;
    Value args[MIND_MAX_PARAMS];
    action_args(self, args);
    // Only a damaged save could name an action that has no step.
    self->ordering = self->act->ordered;
    Status status = behaviour->step ? behaviour->step(self, args) : STATUS_FAILURE;
    self->ordering = false;
    if (status == STATUS_RUNNING || !self->act->action)
        return;
    finish(self, status);
    self_wake(self);
}

const Ability *action_ability(const Kind *kind, Name name) {
    for (size_t i = 0; i < kind->abilities.count; i++)
        if (kind->abilities.items[i].name == name)
            return &kind->abilities.items[i];
    return NULL;
}

static Status run_ability(Self *self, const Ability *ability, Ticket *ticket) {
    Tick *ready_at = ROW_AT(Tick, self->mind.row, ability->offset);
    if (self->mind.now < *ready_at)
        return action_fail(self, "the ability is not ready again yet");
    if (ability->when && !expr_holds(ability->when, &self->mind))
        return action_fail(self, "the ability's `when` does not hold");
    *ready_at = world_after(self->world, ability->cooldown_s);
    Status status = STATUS_SUCCESS;
    for (uint32_t i = 0; i < ability->calls.count && status == STATUS_SUCCESS; i++)
        status = call_start(ability->calls.items[i], &self->mind, ticket);
    return status;
}

Status action_use_ability(Self *self, const Ability *ability, Value at, Handle target,
                          Ticket *ticket) {
    if (self->ability_depth >= ABILITY_MAX_DEPTH)
        return action_fail(self, "abilities call each other too deeply");
    Self inner = *self;
    Ticket unused;
    inner.ability_depth++;
    inner.request_at = at;
    inner.request_target = target;
    return run_ability(&inner, ability, ticket ? ticket : &unused);
}

static Status host_start(Mind *mind, const ActionDef *action, const Value *args, Ticket *ticket) {
    return action_start(self_of(mind), action, args, ticket);
}

static Status host_poll(Mind *mind, Ticket ticket) {
    const Act *act = self_of(mind)->act;
    if (act->action && ticket == act->ticket)
        return STATUS_RUNNING;
    return ticket && ticket == act->succeeded ? STATUS_SUCCESS : STATUS_FAILURE;
}

static void host_halt(Mind *mind, Ticket ticket) {
    if (ticket == self_of(mind)->act->ticket)
        action_halt(self_of(mind));
}

static const char *host_failure(Mind *mind) {
    return self_of(mind)->act->failure;
}

static Doc *host_emit(Mind *mind, const char *type) {
    return self_emit(self_of(mind), type);
}

static void host_decide(Mind *mind, Name doing, Name reason, Name rule) {
    Agent *agent = self_of(mind)->agent;
    agent->doing = doing;
    agent->reason = reason;
    agent->rule = rule;
    agent->decided_at = mind->now;
}

static const char *host_label(Mind *mind, Handle agent, Arena *arena) {
    return world_label(self_of(mind)->world, agent, arena);
}

const MindHost action_host = {.start = host_start,
                              .poll = host_poll,
                              .halt = host_halt,
                              .failure = host_failure,
                              .emit = host_emit,
                              .decide = host_decide,
                              .label = host_label};
