// The actions that aim, fire and reload.
#include "features/weapons/weapons.h"
#include "sim/perception/memory.h"
#include "sim/perception/noise.h"
#include "sim/perception/senses.h"
#include "sim/state/effects.h"

enum { SHOOT_AT, SHOOT_WEAPON, SHOOT_SHOTS, SHOOT_MODE, SHOOT_AIM };
enum { AIM_AT, AIM_WEAPON, AIM_SECONDS };

static const float ON_TARGET_DEG = 12;
static const float PATIENCE_S = 1.2f; // for a target to show itself, or a friend to move
static const float BLIND_SPREAD = 4;
static const float NOISE_EVERY_S = 0.5f;

// Turns to the mark, and warns whoever is in line now and then. Returns whether it points there.
static bool point_at(Self *self, const Weapon *weapon, Vec3 mark, bool raised) {
    // Only a body that the server turns waits to come round. A player aims where he likes.
    bool on_target =
        body_face(self, mark) <= ON_TARGET_DEG || body_is_driven(self) || !self->kind->brain_count;
    if (!raised)
        return on_target;
    combat_state(&self->beliefs)->raised_at = self->mind.now;
    if (on_target &&
        (uint32_t)self->mind.now % (1 + (uint32_t)self->defs->rate / 6) <= self->pace->rested)
        ballistics_aim(self, weapon, mark);
    return on_target;
}

static Handle target_of(Value at) {
    return at.type == VALUE_AGENT ? at.as.agent : HANDLE_NONE;
}

static Name weapon_given(Value weapon) {
    return weapon.type == VALUE_SYMBOL ? weapon.as.symbol : NAME_NONE;
}

// NULL, with the action's failure set, if there is no such gun.
static const Weapon *need_gun(Self *self, Value name) {
    const Weapon *weapon = weapon_named(self->kind, weapon_given(name));
    if (weapon && !weapon->throws)
        return weapon;
    action_fail(self, "it has no such weapon to fire");
    return NULL;
}

Status shooting_start(Self *self, const Value *args) {
    const Weapon *weapon = need_gun(self, args[SHOOT_WEAPON]);
    if (!weapon)
        return STATUS_FAILURE;
    self->act->until = world_after(self->world, PATIENCE_S);
    return weapon_rounds(&self->beliefs, weapon) ? STATUS_RUNNING
                                                 : action_fail(self, "the magazine is empty");
}

// Running, being under fire and a target that crosses all spoil the aim.
static float spread_now(const Self *self, const Weapon *weapon, const Percept *target) {
    float crossing_mps = target
                             ? fabsf(vec2_cross(vec2_unit(vec3_toward(self->pose->at, target->at)),
                                                target->velocity))
                             : 0;
    return weapon->spread_deg * (1 + 2 * combat_suppression(&self->beliefs) +
                                 vec2_length(self->pose->velocity) / 4 + crossing_mps / 5);
}

static float number_or(Value given, float fallback) {
    return given.type == VALUE_NUMBER ? given.as.number : fallback;
}

// Rapid fire is heard as one noise for every few rounds.
static void count_round(Self *self, const Weapon *weapon) {
    WeaponState *state = weapon_state(&self->beliefs, weapon);
    CombatState *combat = combat_state(&self->beliefs);
    state->fired += weapon->magazine > 0;
    state->ready_at = world_after(self->world, weapon->interval_s);
    combat->shot_at = self->mind.now;
    self->act->count += self->act->count < UINT16_MAX;
    if (weapon->noise_m <= 0 || world_age_s(self->world, combat->heard_at) < NOISE_EVERY_S)
        return;
    combat->heard_at = self->mind.now;
    self_noise(self, &(Noise){.at = self->pose->at,
                              .radius_m = weapon->noise_m,
                              .alarm = 1,
                              .name = weapon->name,
                              .by = self->handle});
}

// The act's `until` is when patience runs out, `number` the seconds spent taking aim, and `count`
// the rounds fired.
Status shooting_step(Self *self, const Value *args) {
    const CombatWords *words = combat_words(self->defs);
    const Weapon *weapon = need_gun(self, args[SHOOT_WEAPON]);
    Vec3 mark = ballistics_mark(&self->beliefs, args[SHOOT_AT]);
    Act *act = self->act;
    if (!weapon)
        return STATUS_FAILURE;
    if (!point_is_set(mark))
        return act->count ? STATUS_SUCCESS : action_fail(self, "it has nothing to aim at");
    Handle target = target_of(args[SHOOT_AT]);
    const Percept *percept = self->kind->brain_count ? memory_find(&self->beliefs, target) : NULL;
    bool blind = args[SHOOT_MODE].as.symbol == words->blind;
    bool aimed = !blind && args[SHOOT_MODE].as.symbol != words->suppress;
    float aim_s = number_or(args[SHOOT_AIM], weapon->aim_s);
    float shots = number_or(args[SHOOT_SHOTS], (float)weapon->burst);
    body_show(self, blind ? words->blind_fire : words->shoot,
              aim_s + shots * weapon->interval_s + PATIENCE_S, target);
    bool on_target = point_at(self, weapon, mark, !blind);
    if (aimed && percept && !percept->visible)
        return self->mind.now < act->until ? STATUS_RUNNING : STATUS_SUCCESS;
    act->number +=
        on_target ? maths_min(self_turn_s(self), world_age_s(self->world, act->started_at - 1)) : 0;
    if (on_target && act->number >= aim_s &&
        self->mind.now >= weapon_state(&self->beliefs, weapon)->ready_at) {
        float spread_deg = spread_now(self, weapon, percept && percept->visible ? percept : NULL);
        if (!ballistics_fire(self, weapon, mark, spread_deg * (blind ? BLIND_SPREAD : 1), target))
            return self->mind.now < act->until
                       ? STATUS_RUNNING
                       : action_fail(self, "a friend is in the line of fire");
        count_round(self, weapon);
        if ((float)act->count >= shots || !weapon_rounds(&self->beliefs, weapon))
            return STATUS_SUCCESS;
    }
    Tick aimed_at = world_after(self->world, aim_s - act->number),
         ready_at = weapon_state(&self->beliefs, weapon)->ready_at;
    self_turn_by(self, aimed_at > ready_at ? aimed_at : ready_at);
    act->until = world_after(self->world, PATIENCE_S / 2);
    return STATUS_RUNNING;
}

Status shooting_aim_step(Self *self, const Value *args) {
    const Weapon *weapon = need_gun(self, args[AIM_WEAPON]);
    Vec3 mark = ballistics_mark(&self->beliefs, args[AIM_AT]);
    if (!weapon)
        return STATUS_FAILURE;
    if (!point_is_set(mark))
        return action_fail(self, "it has nothing to aim at");
    point_at(self, weapon, mark, true);
    return body_show(self, combat_words(self->defs)->aim, args[AIM_SECONDS].as.number,
                     target_of(args[AIM_AT]));
}

static uint32_t spares_left(const Weapon *weapon, const WeaponState *state) {
    return state->spares_used < (uint32_t)weapon->spare
               ? (uint32_t)weapon->spare - state->spares_used
               : 0;
}

Status shooting_reload_step(Self *self, const Value *args) {
    const Weapon *weapon = weapon_named(self->kind, weapon_given(args[0]));
    if (!weapon)
        return action_fail(self, "it has no such weapon");
    WeaponState *state = weapon_state(&self->beliefs, weapon);
    if (!state->fired)
        return STATUS_SUCCESS;
    uint32_t spares = spares_left(weapon, state);
    if (!spares)
        return action_fail(self, "it has no spare rounds");
    if (!self->act->phase) {
        Doc *event = self_emit(self, "reloading");
        doc_add_text(event, "weapon", defs_text(self->defs, weapon->name));
        doc_add_float(event, "seconds", weapon->reload_s);
    }
    self->act->phase = 1;
    Status status =
        body_show(self, combat_words(self->defs)->reload, weapon->reload_s, HANDLE_NONE);
    if (status != STATUS_SUCCESS)
        return status;
    uint32_t gone = (uint32_t)(weapon->magazine - weapon_rounds(&self->beliefs, weapon));
    uint32_t loaded = gone < spares ? gone : spares;
    state->fired = gone - loaded;
    state->spares_used += weapon->spare == WEAPON_ENDLESS ? 0 : loaded;
    return STATUS_SUCCESS;
}

Status shooting_resupply(Self *self, const Value *args) {
    const Arms *arms = self->kind->features[FEATURE_weapons];
    for (size_t i = 0; arms && i < arms->weapons.count; i++) {
        const Weapon *weapon = &arms->weapons.items[i];
        if (!weapon_given(args[0]) || weapon_given(args[0]) == weapon->name)
            *weapon_state(&self->beliefs, weapon) = (WeaponState){0};
    }
    return STATUS_SUCCESS;
}
