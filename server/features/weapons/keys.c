// A kind's `weapons`.
#include "features/flight/flight.h"
#include "features/weapons/weapons.h"
#include "load/section.h"

static const float GUN_RANGE_M = 8;

typedef struct {
    Weapon weapon;
    const Doc *throws;
} WeaponKeys;

#define WEAPON_KEY(member, ...) KEY(WeaponKeys, weapon.member, __VA_ARGS__)

static const Key weapon_keys[] = {
    WEAPON_KEY(range_m, "range", KEY_NUMBER, "How far it fires or is thrown.", .fallback = "25",
               .least = 0.1, .most = 1000),
    WEAPON_KEY(damage, "damage", KEY_NUMBER, "For each round or pellet.", .fallback = "10",
               .most = 1e6),
    WEAPON_KEY(spread_deg, "spread", KEY_NUMBER,
               "The full angle that rounds scatter over, at best.", .fallback = "6", .most = 90),
    WEAPON_KEY(cone_deg, "cone", KEY_NUMBER,
               "If above 0, each round hits everything within this full angle, as a flame does.",
               .most = 360),
    WEAPON_KEY(pellets, "pellets", KEY_INT, "For each round.", .fallback = "1", .least = 1,
               .most = 64),
    WEAPON_KEY(cause, "cause", KEY_NAME, "The cause of a death.", .fallback = "shot"),
    WEAPON_KEY(aim_s, "aim", KEY_NUMBER, "Seconds before the first round, or the throw.",
               .fallback = "0.4", .most = 600),
    WEAPON_KEY(interval_s, "interval", KEY_NUMBER, "Seconds between rounds.", .fallback = "0.13",
               .least = 0.001, .most = 600),
    WEAPON_KEY(burst, "burst", KEY_INT, "Rounds for each `shoot`.", .fallback = "1", .least = 1,
               .most = 10000),
    WEAPON_KEY(magazine, "magazine", KEY_INT, "Rounds between reloads; 0 needs none.",
               .most = 100000),
    WEAPON_KEY(spare, "spare", KEY_INT,
               "Rounds to reload with. Left out, they never run out; a thrown weapon has none.",
               .most = WEAPON_ENDLESS),
    WEAPON_KEY(reload_s, "reload", KEY_NUMBER, "Seconds that a reload takes.", .fallback = "2",
               .most = 600),
    WEAPON_KEY(noise_m, "noise", KEY_NUMBER, "How far a shot is heard.", .fallback = "35",
               .most = 1000),
    WEAPON_KEY(suppression, "suppression", KEY_NUMBER,
               "What a near miss adds to its target's suppression.", .fallback = "0.12", .most = 1),
    WEAPON_KEY(spares_friends, "spares_friends", KEY_BOOL, "It is never fired through a friend.",
               .fallback = "true"),
    KEY(WeaponKeys, throws, "throws", KEY_ANY,
        "The kind of thing that it throws, if it is not fired."),
    WEAPON_KEY(speed_mps, "speed", KEY_NUMBER, "Of what is thrown.", .fallback = "12", .least = 0.1,
               .most = 1000),
    WEAPON_KEY(danger_m, "danger", KEY_NUMBER, "`throw_spot` keeps this far from friends.",
               .fallback = "4.5", .most = 1000),
    {0},
};

static const Key weapons_kind_keys[] = {
    {"weapons", KEY_NAMED,
     .doc = "What it can fire or throw. The first that is fired is its main weapon.",
     .keys = weapon_keys},
    {0},
};

static void read_world(WorldLoad *load) {
    Names *names = load->defs->names;
    CombatWords *words = ARENA_NEW(&load->defs->arena, CombatWords, 1);
    words->aim = names_intern(names, "aim");
    words->shoot = names_intern(names, "shoot");
    words->blind_fire = names_intern(names, "blind_fire");
    words->reload = names_intern(names, "reload");
    words->throw = names_intern(names, "throw");
    words->suppress = names_intern(names, "suppress");
    words->blind = names_intern(names, "blind");
    words->landed = names_intern(names, "landed");
    words->flying = names_intern(names, "flying");
    load->defs->features[FEATURE_weapons] = words;
}

static Weapon read_weapon(WorldLoad *load, Kind *kind, const Doc *doc) {
    WeaponKeys keys = {.weapon.spare = doc_get(doc, "throws") ? 0 : WEAPON_ENDLESS};
    keys_read(load->loader, doc, weapon_keys, "a weapon", &keys);
    Weapon weapon = keys.weapon;
    weapon.name = names_intern(load->defs->names, doc->key);
    weapon.throws = keys.throws ? load_kind_named(load, keys.throws) : NULL;
    if (weapon.throws && weapon.throws->body.type != BODY_THING)
        report_error(load->loader->report, keys.throws->where,
                     "'%s' cannot be thrown, as its body's type is not 'thing'",
                     weapon.throws->text);
    weapon.offset =
        layout_embed(&kind->layout, arena_printf(load->loader->scratch, "weapon.%s", doc->key),
                     weapon_fields(), 0);
    return weapon;
}

static void read_arms(WorldLoad *load, Kind *kind, const Doc *weapons) {
    Arms *arms = ARENA_NEW(&load->defs->arena, Arms, 1);
    arms->offset = layout_embed(&kind->layout, "combat", combat_fields(), 0);
    DOC_EACH(doc, doc_is(weapons, DOC_MAP) ? weapons : NULL) {
        if (arms->weapons.count == KIND_MAX_WEAPONS) {
            report_error(load->loader->report, doc->key_where, "a kind can have at most %d weapons",
                         KIND_MAX_WEAPONS);
            break;
        }
        if (doc_is(doc, DOC_NIL))
            continue;
        Weapon weapon = read_weapon(load, kind, doc);
        LIST_PUSH_IN(&load->defs->arena, arms->weapons, weapon);
    }
    for (size_t i = 0; i < arms->weapons.count; i++) {
        const Weapon *weapon = &arms->weapons.items[i];
        if (!arms->main && !weapon->throws)
            arms->main = weapon;
        arms->has_gun |= !weapon->throws && weapon->range_m >= GUN_RANGE_M;
    }
    kind->features[FEATURE_weapons] = arms;
}

static void declare(WorldLoad *load, Kind *kind, const Doc *doc) {
    const Doc *weapons = doc_get(doc, "weapons");
    if (kind->body.type == BODY_CREATURE || weapons)
        read_arms(load, kind, weapons);
    if (kind->body.type == BODY_THING) {
        Throwable *throwable = ARENA_NEW(&load->defs->arena, Throwable, 1);
        throwable->offset = layout_embed(&kind->layout, "flight", flight_fields(), 0);
        kind->features[FEATURE_flight] = throwable;
    }
}

static bool symbols(WorldLoad *load, const Kind *kind, const char *sort, Doc *names) {
    if (strcmp(sort, "weapon") != 0)
        return false;
    const Arms *arms = kind->features[FEATURE_weapons];
    for (size_t i = 0; arms && i < arms->weapons.count; i++)
        doc_add_text(names, NULL, defs_text(load->defs, arms->weapons.items[i].name));
    return true;
}

const LoadSection weapons_section = {.messages = (const char *const[]){"landed", NULL},
                                     .kind_keys = weapons_kind_keys,
                                     .world = read_world,
                                     .declare = declare,
                                     .symbols = symbols};
