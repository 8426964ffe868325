#include "sim/action/ability.h"

#include "sim/action/action.h"
#include "sim/state/effects.h"

enum { ABILITY_MAX_DEPTH = 4 };

const Ability *ability_named(const Kind *kind, Name name) {
    for (size_t i = 0; i < kind->abilities.count; i++)
        if (kind->abilities.items[i].name == name)
            return &kind->abilities.items[i];
    return NULL;
}

// NULL if it can be used now.
static const char *refusal_of(Self *self, const Ability *ability) {
    for (size_t i = 0; i < ability->refusals.count; i++)
        if (expr_holds(ability->refusals.items[i].when, &self->mind))
            return ability->refusals.items[i].words;
    if (self->mind.now < *ROW_AT(Tick, self->mind.row, ability->offset))
        return ability->reasons.cooldown;
    return ability->when && !expr_holds(ability->when, &self->mind) ? ability->reasons.when : NULL;
}

static Status run_ability(Self *self, const Ability *ability, Ticket *ticket) {
    const char *refusal = refusal_of(self, ability);
    if (refusal)
        return action_fail(self, refusal);
    *ROW_AT(Tick, self->mind.row, ability->offset) = world_after(self->world, ability->cooldown_s);
    Status status = STATUS_SUCCESS;
    for (uint32_t i = 0; i < ability->calls.count && status == STATUS_SUCCESS; i++)
        status = call_start(ability->calls.items[i], &self->mind, ticket);
    return status;
}

Status ability_use(Self *self, const Ability *ability, Value at, Handle target, Ticket *ticket) {
    if (self->ability_depth >= ABILITY_MAX_DEPTH)
        return action_fail(self, "abilities call each other too deeply");
    Self inner = *self;
    Ticket unused;
    inner.ability_depth++;
    inner.request_at = at;
    inner.request_target = target;
    return run_ability(&inner, ability, ticket ? ticket : &unused);
}

static void tell_client(Self *self, bool refused, Name ability, uint32_t client,
                        const char *reason) {
    Doc *event = self_emit(self, refused ? "rejected" : "cancelled");
    if (refused)
        doc_add_text(event, "method", "act");
    doc_add_text(event, "ability", defs_text(self->defs, ability));
    doc_add_int(event, "client", client);
    doc_add_text(event, "reason", reason);
}

void ability_command(Self *self, const Ability *ability, Value at, Handle target, uint32_t client) {
    bool driven = self->walker->status == WALK_DRIVEN;
    Vec2 placed = self->agent->placed_at ? self->pose->velocity : (Vec2){0, 0};
    self->command =
        &(Command){ability->name, client, driven ? self->walker->drive : placed, driven};
    Status status = self_alive(self) ? ability_use(self, ability, at, target, NULL)
                                     : action_fail(self, "it is dead");
    self->command = NULL;
    if (status == STATUS_FAILURE)
        tell_client(self, true, ability->name, client, self_legs(self)->failure);
}

void ability_report_end(Self *self, const Act *act, AbilityEnd why) {
    const Ability *ability = act->ability ? ability_named(self->kind, act->ability) : NULL;
    // One that is only begun afresh, as a held trigger is, has not been cancelled.
    if (!ability || (self->command && self->command->ability == act->ability))
        return;
    const char *reason = why == ABILITY_FAILED  ? self_legs(self)->failure
                         : !self_alive(self)    ? "it is dead"
                         : why == ABILITY_MOVED ? ability->reasons.moved
                                                : ability->reasons.interrupted;
    bool never_began = why == ABILITY_FAILED && act->started_at == self->mind.now;
    tell_client(self, never_began, act->ability, act->client, reason);
}
