// Starting, advancing and ending an agent's actions.
#include "sim/action/action.h"

#include "base/text.h"
#include "sim/action/ability.h"
#include "sim/state/action_args.h"
#include "sim/state/runtime.h"

#include <stdio.h>
#include <string.h>

Status action_fail(Self *self, const char *reason) {
    char *failure = self_legs(self)->failure;
    if (reason != failure) {
        // The whole array is hashed and saved, so no tail of an older reason may stay.
        memset(failure, 0, ACT_FAILURE_BYTES);
        snprintf(failure, ACT_FAILURE_BYTES, "%s", reason);
        text_mend_utf8(failure);
    }
    return STATUS_FAILURE;
}

const ActionDef *action_of(const Defs *defs, const Act *act) {
    return act->action ? defs->actions.items[act->action - 1] : NULL;
}

void action_report_order(Self *self, const ActionDef *action, Status status) {
    Doc *event = self_emit(self, "order_done");
    doc_add_text(event, "action", action->name);
    doc_add_bool(event, "ok", status == STATUS_SUCCESS);
    if (status != STATUS_SUCCESS)
        doc_add_text(event, "reason",
                     status == STATUS_FAILURE ? self_legs(self)->failure : "halted");
}

static void release(Self *self, Act *act) {
    if (act == self_hands(self)) {
        act->intent = INTENT_NONE;
        self_legs(self)->hands_busy = false;
        crowd_face_ahead(self->walker);
        return;
    }
    body_release(self);
    if (act->drives_on && self_alive(self))
        crowd_drive(self->walker, act->held);
}

// STATUS_RUNNING means that it is halted before its end.
static void finish(Self *self, Act *act, Status status) {
    const ActionDef *action = action_of(self->defs, act);
    const Behaviour *behaviour = action->behaviour;
    Act *outer = self->act;
    self->act = act;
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
    act->ability = NAME_NONE;
    release(self, act);
    self->act = outer;
}

static void halt(Self *self, Act *act, AbilityEnd why) {
    if (!act->action)
        return;
    ability_report_end(self, act, why);
    act->drives_on = false;
    finish(self, act, STATUS_RUNNING);
}

void action_halt(Self *self) {
    halt(self, self_legs(self), ABILITY_INTERRUPTED);
    halt(self, self_hands(self), ABILITY_INTERRUPTED);
}

void action_halt_if(Self *self, bool ordered) {
    Act *acts[] = {self_legs(self), self_hands(self)};
    for (size_t i = 0; i < COUNT_OF(acts); i++)
        if (acts[i]->ordered == ordered)
            halt(self, acts[i], ABILITY_INTERRUPTED);
}

void action_halt_by_moving(Self *self) {
    halt(self, self_legs(self), ABILITY_MOVED);
}

static Limbs limbs_of(const ActionDef *action) {
    return ((const Behaviour *)action->behaviour)->limbs;
}

static void make_way(Self *self, Act *act, Limbs wanted) {
    const ActionDef *running = action_of(self->defs, act);
    if (!running ||
        (wanted != LIMBS_ALL && limbs_of(running) != LIMBS_ALL && limbs_of(running) != wanted))
        return;
    halt(self, act, ABILITY_INTERRUPTED);
    action_fail(self, "another action took the body");
}

static uint16_t action_number(const Defs *defs, const ActionDef *action) {
    size_t index = 0;
    while (defs->actions.items[index] != action)
        index++;
    return (uint16_t)(index + 1);
}

// A game may send `act` in every frame for which a key is down, and that must not keep a reload
// from ever ending.
static bool is_repeat(const Self *self, const Act *act, const ActionDef *action,
                      const Value *args) {
    if (!self->command || act->ability != self->command->ability ||
        action_of(self->defs, act) != action || ((const Behaviour *)action->behaviour)->restarts)
        return false;
    return args[0].type != VALUE_AGENT || args[0].as.agent == act->arg_ids[0];
}

static void begin(Self *self, Act *act, const ActionDef *action, const Value *args) {
    Act *legs = self_legs(self), *hands = self_hands(self);
    // The two share one series of tickets, which wraps past 0, since that means none.
    act->ticket = (legs->ticket > hands->ticket ? legs->ticket : hands->ticket) % UINT32_MAX + 1;
    act->action = action_number(self->defs, action);
    act->started_at = self->mind.now;
    act->ordered = self->ordering;
    act->phase = 0;
    act->count = 0;
    act->until = 0;
    act->number = 0;
    act->point = (Vec3){0, 0, 0};
    const Command *command = self->command ? self->command : &(Command){0};
    act->ability = command->ability;
    act->client = command->client;
    act->held = command->held;
    act->drives_on = command->drives_on;
    legs->hands_busy |= act == hands;
    action_keep_args(act, action, args);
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
    Act *act = behaviour->limbs == LIMBS_HANDS ? self_hands(self) : self_legs(self),
        *outer = self->act;
    if (is_repeat(self, act, action, args))
        return STATUS_RUNNING;
    make_way(self, self_legs(self), behaviour->limbs);
    make_way(self, self_hands(self), behaviour->limbs);
    begin(self, act, action, args);
    self->act = act;
    Status status = behaviour->start ? behaviour->start(self, args) : STATUS_RUNNING;
    self->act = outer;
    if (status != STATUS_RUNNING)
        finish(self, act, status);
    else if (ticket)
        *ticket = act->ticket;
    return status;
}

static void advance(Self *self, Act *act) {
    const ActionDef *action = action_of(self->defs, act);
    if (!action)
        return;
    const Behaviour *behaviour = action->behaviour;
    Value args[MIND_MAX_PARAMS];
    self->act = act;
    self->ordering = act->ordered;
    action_args(self, args);
    // Only a damaged save could name an action that has no step.
    Status status = behaviour->step ? behaviour->step(self, args) : STATUS_FAILURE;
    self->act = self_legs(self);
    self->ordering = false;
    if (status == STATUS_RUNNING || !act->action)
        return;
    if (status == STATUS_FAILURE)
        ability_report_end(self, act, ABILITY_FAILED);
    finish(self, act, status);
    self_wake(self);
}

// The hands go last, so that a body faces what it aims at rather than the way that it walks.
void action_advance(Self *self) {
    advance(self, self_legs(self));
    if (self_legs(self)->hands_busy)
        advance(self, self_hands(self));
}

void action_halt_ticket(Self *self, Ticket ticket) {
    Act *act = ticket == self_legs(self)->ticket ? self_legs(self) : self_hands(self);
    if (ticket == act->ticket)
        halt(self, act, ABILITY_INTERRUPTED);
}
