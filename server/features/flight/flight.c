#include "features/flight/flight.h"
#include "features/weapons/weapons.h"
#include "sim/life/life.h"
#include "sim/perception/known.h"
#include "sim/perception/mail.h"
#include "sim/perception/memory.h"
#include "sim/state/effects.h"
#include "sim/state/footing.h"
#include "sim/state/tags.h"

enum { THROW_AT, THROW_WEAPON, THROW_KIND };

// How a thing is thrown by name, with no weapon.
static const Weapon BY_HAND = {.range_m = 15, .aim_s = 0.3f, .speed_mps = 12};
static const float LOB_M = 1.6f; // it clears low cover
static const float BOUNCE_M = 0.4f;

STATE_FIELDS(Flight, FLIGHT_STATE, flight_fields);

typedef struct {
    const Kind *kind;
    Handle by;
    Name weapon;
    Vec3 from, to;
    float seconds;
} Launch;

// It drops short at the weapon's range, and at the first wall or floor.
static Vec3 landing(const Beliefs *self, const Weapon *weapon, Vec3 at) {
    const Space *space = self->space;
    Vec3 from = self->pose->at, way = vec3_sub(at, from);
    float full_m = maths_max(vec3_length(way), 0.01f);
    float reach_m = ballistics_reach_m(self, vec2_scale(vec3_flat(way), 1 / full_m),
                                       maths_min(full_m, weapon->range_m));
    SpaceHit hit;
    at = vec3_add(from, vec3_scale(way, reach_m / full_m));
    if (!space_sight(space, vec3_raise(from, LOB_M), vec3_raise(at, LOB_M), &hit))
        reach_m = vec3_distance(vec3_raise(from, LOB_M), hit.at) - BOUNCE_M;
    // From a table top or a gap, it falls back towards the thrower.
    for (int32_t back = 0; (float)back * BOUNCE_M < reach_m; back++) {
        Vec3 floor,
            over = vec3_add(from, vec3_scale(way, (reach_m - (float)back * BOUNCE_M) / full_m));
        // The lob is clear this far, so it falls from there: a floor that it is over holds it up.
        if (footing_beneath(space, vec3_raise(over, LOB_M - FOOTING_SLACK_M), &floor))
            return floor;
    }
    return from;
}

static void launch(World *world, const void *data) {
    const Launch *throw = data;
    Birth birth = {.kind = throw->kind, .at = throw->from};
    birth.tags = defs_tag(world->defs, combat_words(world->defs)->flying);
    Handle thing = world_spawn(world, &birth, 0, throw->by);
    if (!thing)
        return;
    const Throwable *throwable = throw->kind->features[FEATURE_flight];
    *ROW_AT(Flight, world->rows[handle_slot(thing)], throwable->offset) =
        (Flight){throw->to, world_after(world, throw->seconds)};
    Doc *event = world_emit(world, "throw", throw->by);
    if (throw->weapon)
        doc_add_text(event, "weapon", defs_text(world->defs, throw->weapon));
    world_add_id(world, event, "thing", thing);
    doc_add_point(event, "from", throw->from);
    doc_add_point(event, "to", throw->to);
    doc_add_float(event, "seconds", throw->seconds);
}

static void fly(Self *self) {
    const Throwable *throwable = self->kind->features[FEATURE_flight];
    Flight *flight = ROW_AT(Flight, self->mind.row, throwable->offset);
    if (!flight->lands_at)
        return;
    float ticks_left = (float)flight->lands_at - (float)self->mind.now;
    if (ticks_left > 0) {
        Vec3 step = vec3_scale(vec3_sub(flight->to, self->pose->at), 1 / (ticks_left + 1));
        body_place(self, vec3_add(self->pose->at, step));
        return;
    }
    const CombatWords *words = combat_words(self->defs);
    body_place(self, flight->to);
    flight->lands_at = 0;
    self_tag(self, self->handle, 0, defs_tag(self->defs, words->flying));
    Letter letter = mail_from(self->world, self->handle, words->landed);
    letter.to = self->handle;
    letter.quiet = true;
    self_post(self, &letter);
}

// NAME_NONE gives the first that is thrown.
static const Weapon *thrown_weapon(const Kind *kind, Name name) {
    const Arms *arms = kind->features[FEATURE_weapons];
    for (size_t i = 0; arms && i < arms->weapons.count; i++)
        if (arms->weapons.items[i].throws && (!name || arms->weapons.items[i].name == name))
            return &arms->weapons.items[i];
    return NULL;
}

static const Kind *kind_named(const Defs *defs, Name name) {
    for (uint32_t i = 0; i < defs->kind_count; i++)
        if (defs->kinds[i].name == name)
            return &defs->kinds[i];
    return NULL;
}

static Status throw_step(Self *self, const Value *args) {
    bool by_hand = args[THROW_KIND].type == VALUE_SYMBOL;
    Name named = args[THROW_WEAPON].type == VALUE_SYMBOL ? args[THROW_WEAPON].as.symbol : NAME_NONE;
    const Weapon *weapon = by_hand ? &BY_HAND : thrown_weapon(self->kind, named);
    if (!weapon || !weapon_rounds(&self->beliefs, weapon))
        return action_fail(self, "it has none to throw");
    const Kind *kind =
        by_hand ? kind_named(self->defs, args[THROW_KIND].as.symbol) : weapon->throws;
    if (!kind || !kind->features[FEATURE_flight])
        return action_fail(self, "only a thing can be thrown");
    Vec3 at = memory_locate(&self->beliefs, args[THROW_AT]);
    if (!point_is_set(at))
        return action_fail(self, "it has nowhere to throw it");
    body_face(self, at);
    Status status = body_show(self, combat_words(self->defs)->throw, weapon->aim_s, HANDLE_NONE);
    if (status != STATUS_SUCCESS)
        return status;
    float miss_m = vec3_distance(self->pose->at, at) * maths_sin(weapon->spread_deg / 2);
    Vec2 miss = vec2_heading(random_between(self->mind.random, 0, 360));
    at = vec3_shift(at, vec2_scale(miss, random_between(self->mind.random, 0, miss_m)));
    Launch throw = {
        kind, self->handle, weapon->name, self->pose->at, landing(&self->beliefs, weapon, at), 0};
    throw.seconds = 0.2f + vec3_distance(throw.from, throw.to) / weapon->speed_mps;
    if (weapon->magazine)
        weapon_state(&self->beliefs, weapon)->fired++;
    self_queue(self, launch, &throw, sizeof throw);
    return STATUS_SUCCESS;
}

static bool endangers_friends(const Beliefs *self, Vec3 at, float danger_m) {
    return vec3_distance(self->pose->at, at) < danger_m ||
           known_nearest(self, &(Sought){WORD_friend, at, danger_m, .glances = true}).handle;
}

// Tries the place itself, and then to either side, as past a corner or through a doorway.
QUERY(ask_throw_spot) {
    static const float asides_m[] = {0, 1, -1, 2, -2};
    const Weapon *weapon = thrown_weapon(self->kind, NAME_NONE);
    Vec3 target = args[0].point;
    if (!weapon || !weapon_rounds(self, weapon) || !point_is_set(target))
        return cell_point(point_none());
    Vec2 way = vec2_unit(vec3_toward(self->pose->at, target));
    for (size_t i = 0; i < COUNT_OF(asides_m); i++) {
        Vec3 spot = landing(self, weapon,
                            vec3_shift(target, vec2_scale((Vec2){-way.y, way.x}, asides_m[i])));
        if (vec3_distance(spot, target) <= 2.2f &&
            !endangers_friends(self, spot, weapon->danger_m) &&
            space_sight(self->space, vec3_raise(spot, 0.9f), vec3_raise(target, 0.9f), NULL))
            return cell_point(spot);
    }
    return cell_point(point_none());
}

static const QueryDef queries[] = {
    {"throw_spot",
     VALUE_POINT,
     {VALUE_POINT},
     ask_throw_spot,
     "Where its first thrown weapon could land to reach someone at that place and endanger no "
     "friend whom it sees or remembers; none if nowhere, or it has none left.",
     "at",
     .words = "it could safely throw at $1|it has no safe throw at $1, or nothing left to "
              "throw|where it would throw"},
    {0},
};

static const ActionDef actions[] = {
    {"throw",
     "Lobs a thing over low cover, up to the first wall. The thing has the tag `flying` until it "
     "gets the message `landed`.",
     {{"at", VALUE_POINT, NULL, "An agent or a place."},
      {"weapon", VALUE_SYMBOL, "", "Which weapon; the first that is thrown if left out.", "weapon"},
      {"kind", VALUE_SYMBOL, "", "In place of a weapon: any kind of thing, thrown up to 15 m.",
       "kind"}},
     LASTING(.step = throw_step, .limbs = LIMBS_HANDS)},
    {0},
};

const Feature flight_feature = {
    .name = "flight", .actions = actions, .queries = queries, .act = fly};
