#include "features/weapons/weapons.h"
#include "mind/trace.h"
#include "sim/perception/memory.h"
#include "sim/state/effects.h"

static const float CALMS_PER_S = 0.3f;
static const float AIMED_FOR_S = 0.45f;

STATE_FIELDS(WeaponState, WEAPON_STATE, weapon_fields);
STATE_FIELDS(CombatState, COMBAT_STATE, combat_fields);

const Weapon *weapon_named(const Kind *kind, Name name) {
    const Arms *arms = kind->features[FEATURE_weapons];
    for (size_t i = 0; arms && name && i < arms->weapons.count; i++)
        if (arms->weapons.items[i].name == name)
            return &arms->weapons.items[i];
    return arms && !name ? arms->main : NULL;
}

int32_t weapon_rounds(const Beliefs *self, const Weapon *weapon) {
    if (!weapon->magazine)
        return WEAPON_ENDLESS;
    uint32_t fired = weapon_state(self, weapon)->fired;
    return fired < (uint32_t)weapon->magazine ? weapon->magazine - (int32_t)fired : 0;
}

float combat_suppression(const Beliefs *self) {
    const CombatState *state = combat_state(self);
    return state ? maths_clamp(state->suppression -
                                   CALMS_PER_S * beliefs_age_s(self, state->suppressed_at),
                               0, 1)
                 : 0;
}

static float rounds(const Beliefs *self, Name name) {
    const Weapon *weapon = weapon_named(self->kind, name);
    return weapon ? (float)weapon_rounds(self, weapon) : 0;
}

static float spares(const Beliefs *self, const Weapon *weapon) {
    return weapon
               ? maths_max((float)weapon->spare - (float)weapon_state(self, weapon)->spares_used, 0)
               : 0;
}

// Only one who sees the weapon knows that it points his way.
static const CombatState *in_sights(const Beliefs *self) {
    const CombatState *state = combat_state(self);
    if (!state || !self->kind->memory.size || beliefs_age_s(self, state->aimed_at) > AIMED_FOR_S)
        return NULL;
    const Percept *aimer = memory_find(self, state->aimed_by);
    return aimer && aimer->visible ? state : NULL;
}

QUERY(ask_ammo) {
    return cell_number(rounds(self, NAME_NONE));
}
QUERY(ask_ammo_in) {
    return cell_number(rounds(self, args[0].symbol));
}
QUERY(ask_ammo_share) {
    const Weapon *weapon = weapon_named(self->kind, NAME_NONE);
    return cell_number(!weapon            ? 0
                       : weapon->magazine ? rounds(self, NAME_NONE) / (float)weapon->magazine
                                          : 1);
}
QUERY(ask_spare) {
    return cell_number(spares(self, weapon_named(self->kind, NAME_NONE)));
}
QUERY(ask_spare_for) {
    return cell_number(spares(self, weapon_named(self->kind, args[0].symbol)));
}
QUERY(ask_range) {
    const Weapon *weapon = weapon_named(self->kind, NAME_NONE);
    return cell_number(weapon ? weapon->range_m : 0);
}
QUERY(ask_has_gun) {
    const Kind *kind = beliefs_kind(self, args[0].agent);
    const Arms *arms = kind ? kind->features[FEATURE_weapons] : NULL;
    return cell_bool(arms && arms->has_gun);
}
QUERY(ask_gunfire) {
    const Attention *heard = memory_recalls_noise(self) ? memory_attention(self) : NULL;
    const Kind *kind = heard && heard->noise_name ? beliefs_kind(self, heard->noise_by) : NULL;
    const Weapon *weapon = kind ? weapon_named(kind, heard->noise_name) : NULL;
    return cell_bool(weapon && !weapon->throws);
}
QUERY(ask_clear_shot) {
    const Weapon *weapon = weapon_named(self->kind, NAME_NONE);
    Vec3 mark = ballistics_mark(self, (Value){VALUE_POINT, args[0]});
    return cell_bool(weapon && point_is_set(mark) &&
                     vec3_distance(self->pose->at, args[0].point) <= weapon->range_m &&
                     space_sight(self->space, ballistics_muzzle(self), mark, NULL) &&
                     !ballistics_knows_friend_in_way(self, weapon, mark));
}
QUERY(ask_aimed_at) {
    return cell_bool(in_sights(self));
}
QUERY(ask_aimed_by) {
    const CombatState *state = in_sights(self);
    return cell_agent(state ? state->aimed_by : HANDLE_NONE);
}
QUERY(ask_aimed_with) {
    const CombatState *state = in_sights(self);
    return cell_symbol(state ? state->aimed_with : NAME_NONE);
}
QUERY(ask_suppression) {
    return cell_number(combat_suppression(self));
}
QUERY(ask_shot_age) {
    const CombatState *state = combat_state(self);
    return cell_number(beliefs_age_s(self, state ? state->shot_at : 0));
}

static const QueryDef queries[] = {
    {"ammo",
     VALUE_NUMBER,
     {VALUE_NONE},
     ask_ammo,
     "Rounds in the main weapon's magazine.",
     .words = "it has # rounds loaded"},
    {"ammo",
     VALUE_NUMBER,
     {VALUE_SYMBOL},
     ask_ammo_in,
     "Rounds in a weapon's magazine.",
     "weapon",
     .symbols = "weapon",
     .words = "its $1 has # rounds loaded"},
    {"ammo_share",
     VALUE_NUMBER,
     {VALUE_NONE},
     ask_ammo_share,
     "How full the main weapon's magazine is, from 0 to 1.",
     .words = "its magazine is #% full",
     .range = {0, 1}},
    {"spare_ammo",
     VALUE_NUMBER,
     {VALUE_NONE},
     ask_spare,
     "Rounds left to reload the main weapon with.",
     .words = "it has # spare rounds|it has no end of spare rounds"},
    {"spare_ammo",
     VALUE_NUMBER,
     {VALUE_SYMBOL},
     ask_spare_for,
     "Rounds left to reload a weapon with.",
     "weapon",
     .symbols = "weapon",
     .words = "it has # spare rounds for its $1|its $1 has no end of spare rounds"},
    {"weapon_range",
     VALUE_NUMBER,
     {VALUE_NONE},
     ask_range,
     "The main weapon's range, or 0.",
     .words = "its weapon's range is # m"},
    {"has_gun",
     VALUE_BOOL,
     {VALUE_AGENT},
     ask_has_gun,
     "Whether an agent's kind has a weapon that fires 8 m or more.",
     "agent",
     .words = "$1 has a gun|$1 has no gun"},
    {"noise.gunfire",
     VALUE_BOOL,
     {VALUE_NONE},
     ask_gunfire,
     "Whether the last noise that it heard was a weapon being fired.",
     .words = "it heard a shot|what it last heard was no shot"},
    {"clear_shot",
     VALUE_BOOL,
     {VALUE_POINT},
     ask_clear_shot,
     "Whether someone standing there is in the main weapon's range, with no wall in the way, nor a "
     "friend whom it sees or remembers.",
     "at",
     .effort = 2 * EFFORT_SIGHT,
     .words = "it has a clear shot at $1|it has no clear shot at $1"},
    {"aimed_at",
     VALUE_BOOL,
     {VALUE_NONE},
     ask_aimed_at,
     "Whether it can see a weapon that is pointed at it.",
     .words = "it sees a weapon pointed at it|it sees no weapon pointed at it"},
    {"aimed_by",
     VALUE_AGENT,
     {VALUE_NONE},
     ask_aimed_by,
     "Who holds a weapon that it can see pointed at it.",
     .words = "# is aiming at it|it sees nobody aiming at it"},
    {"aimed_with",
     VALUE_SYMBOL,
     {VALUE_NONE},
     ask_aimed_with,
     "The name of a weapon that it can see pointed at it.",
     .words = "the weapon pointed at it is #|it sees no weapon pointed at it"},
    {"suppression",
     VALUE_NUMBER,
     {VALUE_NONE},
     ask_suppression,
     "How pinned down it is, from 0 to 1. Near misses raise this, and it falls by 0.3 a second.",
     .words = "its suppression is #",
     .range = {0, 1}},
    {"last_shot.age",
     VALUE_NUMBER,
     {VALUE_NONE},
     ask_shot_age,
     "Seconds since it last fired.",
     .words = "it last fired # s ago|it has never fired"},
    {0},
};

static Status explode(Self *self, const Value *args) {
    Handle maker = self->agent->maker;
    Blast blast = {self->pose->at,    maths_clamp(args[0].as.number, 0.01f, 1000),
                   args[1].as.number, args[2].as.symbol,
                   self->handle,      maker ? maker : self->handle};
    self_queue(self, ballistics_blast, &blast, sizeof blast);
    return STATUS_SUCCESS;
}

#define WEAPON_PARAM \
    { "weapon", VALUE_SYMBOL, "", "Which weapon; the main one if left out.", "weapon" }

static const ActionDef actions[] = {
    {"shoot",
     "Fires a burst. It holds its fire while a friend is in the way, and soon fails.",
     {{"at", VALUE_POINT, NULL, "An agent, where it is believed to be, or a place."},
      WEAPON_PARAM,
      {"shots", VALUE_NUMBER, "", "How many rounds; the weapon's burst if left out."},
      {"mode", VALUE_SYMBOL, "'aimed'",
       "`aimed` fires only at an agent in sight, and ends if it does not show. `suppress` fires "
       "regardless. `blind` does so without leaving cover, with four times the spread.",
       "aimed|suppress|blind"},
      {"aim", VALUE_NUMBER, "", "Seconds before the first round; the weapon's if left out."}},
     LASTING(.start = shooting_start, .step = shooting_step, .limbs = LIMBS_HANDS,
             .restarts = true)},
    {"aim",
     "Points a weapon without firing. Those in line who can see it know.",
     {{"at", VALUE_POINT, NULL, "An agent or a place."},
      WEAPON_PARAM,
      {"seconds", VALUE_NUMBER, "1", "For how long."}},
     LASTING(.step = shooting_aim_step, .limbs = LIMBS_HANDS, .restarts = true)},
    {"reload",
     "Fills the magazine from the spare rounds.",
     {WEAPON_PARAM},
     LASTING(.step = shooting_reload_step, .limbs = LIMBS_HANDS)},
    {"resupply",
     "Restores a weapon's magazine and spare rounds.",
     {{"weapon", VALUE_SYMBOL, "", "Which weapon; all if left out.", "weapon"}},
     AT_ONCE(shooting_resupply)},
    {"explode",
     "Hits everything in reach that no wall shields. Its maker, if it has one, gets the blame.",
     {{"radius", VALUE_NUMBER, "5", "Where the damage has fallen to nothing."},
      {"damage", VALUE_NUMBER, "100", "At the centre."},
      {"cause", VALUE_SYMBOL, "'explosion'", "The cause of any death."}},
     AT_ONCE(explode)},
    {0},
};

static void inspect(Self *self, Doc *out) {
    const Arms *arms = self->kind->features[FEATURE_weapons];
    if (!arms || !arms->weapons.count)
        return;
    Doc *weapons = doc_add_map(out, "weapons");
    for (size_t i = 0; i < arms->weapons.count; i++) {
        const Weapon *weapon = &arms->weapons.items[i];
        Doc *item = doc_add_map(weapons, defs_text(self->defs, weapon->name));
        if (weapon->magazine)
            doc_add_int(item, "ammo", weapon_rounds(&self->beliefs, weapon));
        if (weapon->spare != WEAPON_ENDLESS)
            doc_add_int(item, "spare", (int64_t)spares(&self->beliefs, weapon));
    }
    doc_add_float(out, "suppression", combat_suppression(&self->beliefs));
}

static void explain(Self *self) {
    const CombatState *state = in_sights(&self->beliefs);
    if (state)
        trace_line(&self->mind, 0, TRACE_NOTE, (Where){0}, "%s is aiming at it",
                   world_label(self->world, state->aimed_by, self->mind.trace->arena));
    if (combat_suppression(&self->beliefs) > 0)
        trace_line(&self->mind, 0, TRACE_NOTE, (Where){0}, "it is under fire: suppression %.2f",
                   combat_suppression(&self->beliefs));
}

extern const LoadSection weapons_section;

const Feature weapons_feature = {.name = "weapons",
                                 .keys = &weapons_section,
                                 .actions = actions,
                                 .queries = queries,
                                 .inspect = inspect,
                                 .explain = explain};
