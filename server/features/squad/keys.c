// A kind's `squad`.
#include "features/squad/squad.h"
#include "load/section.h"

typedef struct {
    SquadKind rules;
    const Doc *enemy, *alarm, *fit, *behaviours;
} SquadKeys;

static const Key squad_keys[] = {
    KEY(SquadKeys, enemy, "enemy", KEY_EXPR,
        "The agent that this member would have the squad fight, or none.", .required = true),
    KEY(SquadKeys, alarm, "alarm", KEY_EXPR,
        "A place that it would have the squad search, or none."),
    KEY(SquadKeys, fit, "fit", KEY_EXPR,
        "Whether it may be sent forward. Behaviours read it as `squad.fit`."),
    KEY(SquadKeys, rules.coordinates, "coordinator", KEY_BOOL,
        "If false it joins no squad, and gets no orders.", .fallback = "true"),
    KEY(SquadKeys, rules.size, "size", KEY_INT, "The most in one squad.", .fallback = "4",
        .least = 2, .most = SQUAD_MAX_MEMBERS),
    KEY(SquadKeys, rules.range_m, "range", KEY_NUMBER,
        "Squads this near each other merge, and a member twice as far from all the rest leaves.",
        .fallback = "14", .least = 1, .most = 200),
    KEY(SquadKeys, rules.contact_s, "contact", KEY_NUMBER,
        "Seconds after the enemy was last perceived at which he counts as lost.", .fallback = "9",
        .least = 0.1, .most = 3600),
    KEY(SquadKeys, rules.pause_s, "pause", KEY_NUMBER,
        "Seconds between behaviours, unless one is urgent.", .fallback = "1.5", .most = 3600),
    KEY(SquadKeys, rules.rooms, "rooms", KEY_INT, "How many rooms a search sweeps.",
        .fallback = "6", .least = 1, .most = SQUAD_MAX_ROOMS),
    KEY(SquadKeys, rules.near_m, "near", KEY_NUMBER,
        "A fight that is out of every member's sight, and further off than this, is an alarm and "
        "not a threat.",
        .fallback = "14", .most = 1000),
    KEY(SquadKeys, rules.same_place_m, "same_place", KEY_NUMBER,
        "How far an alarm may move and still be the same goal.", .fallback = "6", .most = 1000),
    KEY(SquadKeys, behaviours, "behaviours", KEY_NAMED,
        "What its squad can do, on top of the standard `squad_tactics`.",
        .keys = squad_behaviour_keys),
    {0},
};

static const Key squad_kind_keys[] = {
    {"squad", KEY_STRUCT, .doc = "Lets it form squads with others of its faction, and take orders.",
     .keys = squad_keys},
    {0},
};

static void read_world(WorldLoad *load) {
    static const char *const reports[REPORT_COUNT] = {"", "done", "failed", "refused"};
    Names *names = load->defs->names;
    SquadWords *words = ARENA_NEW(&load->defs->arena, SquadWords, 1);
    for (int i = 1; i < REPORT_COUNT; i++)
        words->reports[i] = names_intern(names, reports[i]);
    words->man_down = names_intern(names, "man_down");
    load->defs->features[FEATURE_squad] = words;
}

static Cell read_fit(const void *data, Mind *mind) {
    return cell_bool(!data || expr_holds(data, mind));
}

static void read_kind(WorldLoad *load, Kind *kind, const Doc *doc) {
    SquadKeys keys = {0};
    doc = doc_get(doc, "squad");
    if (!doc || !keys_read(load->loader, doc, squad_keys, "'squad'", &keys))
        return;
    SquadKind *rules = arena_copy(&load->defs->arena, &keys.rules, sizeof keys.rules);
    rules->enemy = expr_compile_doc(&kind->scope, keys.enemy, VALUE_AGENT);
    rules->alarm = keys.alarm ? expr_compile_doc(&kind->scope, keys.alarm, VALUE_POINT) : NULL;
    rules->fit = keys.fit ? expr_compile_doc(&kind->scope, keys.fit, VALUE_BOOL) : NULL;
    scope_add_reading(&kind->scope, (Reading){"squad.fit", VALUE_BOOL, read_fit, rules->fit});
    rules->behaviours = squad_load_behaviours(load, kind, keys.behaviours);
    // After an edit to the world, squads form afresh.
    rules->member_offset =
        layout_embed(&kind->layout, "squad.member", member_fields(), FIELD_EXACT);
    rules->squad_offset = layout_embed(&kind->layout, "squad", squad_fields(), FIELD_EXACT);
    kind->features[FEATURE_squad] = rules;
}

static bool symbols(WorldLoad *load, const Kind *kind, const char *sort, Doc *names) {
    return strcmp(sort, "squad_behaviour") == 0 &&
           load_add_names(load, kind, "squad", "behaviours", names);
}

const LoadSection squad_section = {.messages = (const char *const[]){"man_down", NULL},
                                   .standard = {"squad", "squad_tactics"},
                                   .symbols = symbols,
                                   .kind_keys = squad_kind_keys,
                                   .world = read_world,
                                   .kind = read_kind};
