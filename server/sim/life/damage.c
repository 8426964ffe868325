#include "sim/life/damage.h"

#include "sim/feature.h"
#include "sim/life/life.h"
#include "sim/perception/mail.h"
#include "sim/perception/memory.h"
#include "sim/state/effects.h"
#include "sim/state/presence.h"

static void feel(Self *self, const Damage *damage, float amount) {
    const Presence *attacker =
        damage->by == self->handle ? NULL : world_presence(self->world, damage->by);
    Vec3 from = point_is_set(damage->from) || !attacker ? damage->from : attacker->at;
    self->agent->hurt_at = self->mind.now;
    self->agent->hurt_by = attacker ? damage->by : HANDLE_NONE;
    self->agent->hurt_from = from;
    self->agent->hurt_cause = damage->cause ? damage->cause : WORD_wounds;
    if (attacker && !damage->remote && !(attacker->tags & TAG(dead)))
        memory_note(
            self, &(Impression){
                      .subject = damage->by, .sense = WORD_pain, .signal = 1, .at = damage->from});
    Letter letter = mail_from(self->world, self->agent->hurt_by, WORD_hurt);
    letter.to = self->handle;
    letter.about = self->agent->hurt_by;
    letter.at = from;
    letter.value = amount;
    letter.quiet = true;
    world_post(self->world, &letter);
}

void world_damage(World *world, const Damage *damage) {
    if (!world_presence(world, damage->victim))
        return;
    Self self = world_self(world, handle_slot(damage->victim));
    float amount = maths_clamp(
        damage->amount * *ROW_AT(float, self.mind.row, self.kind->damage_scale), 0, 1e9f);
    if (!self_alive(&self) || self.kind->body.health <= 0)
        return;
    self.agent->health = maths_max(0, self.agent->health - amount);
    Name cause = damage->cause ? damage->cause : WORD_wounds;
    Doc *event = world_emit(world, "damage", damage->victim);
    doc_add_float(event, "amount", amount);
    doc_add_float(event, "health", self.agent->health);
    doc_add_text(event, "cause", defs_text(self.defs, cause));
    world_add_id(world, event, "by", damage->by);
    feel(&self, damage, amount);
    world_refresh(world, self.slot);
    FEATURES_CALL(&self, hurt, &self, damage);
    if (world->agents[self.slot].health <= 0)
        world_kill(world, damage->victim, damage->by, cause);
}

static bool game_resolves_hits(const World *world) {
    for (int i = 0; i < feature_count; i++)
        if (features[i]->resolves_hits && features[i]->resolves_hits(world))
            return true;
    return false;
}

// With the attacker's `damage_dealt_scale`, if it is still in the world.
static Damage as_dealt(const World *world, Damage damage) {
    const Presence *attacker = world_presence(world, damage.by);
    if (attacker)
        damage.amount =
            maths_clamp(damage.amount * *ROW_AT(float, world->rows[handle_slot(damage.by)],
                                                attacker->kind->damage_dealt_scale),
                        0, 1e9f);
    return damage;
}

void world_hit(World *world, const Damage *blow) {
    const Damage dealt = as_dealt(world, *blow), *damage = &dealt;
    const Presence *victim = world_presence(world, damage->victim);
    if (!victim || victim->tags & TAG(dead))
        return;
    Doc *event = world_emit(world, "hit", damage->by);
    doc_add_int(event, "target", victim->id);
    doc_add_float(event, "amount", damage->amount);
    doc_add_text(event, "cause",
                 defs_text(world->defs, damage->cause ? damage->cause : WORD_wounds));
    doc_add_point(event, "at", victim->at);
    doc_add_bool(event, "resolved", !game_resolves_hits(world));
    if (!game_resolves_hits(world))
        world_damage(world, damage);
}

static void apply_hit(World *world, const void *data) {
    world_hit(world, data);
}

void self_hit(Self *self, const Damage *damage) {
    self_queue_for(self, damage->victim, apply_hit, damage, sizeof *damage);
}
