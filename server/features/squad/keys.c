// A kind's `squad`.
#include "features/squad/squad.h"
#include "load/section.h"

typedef struct {
    SquadKind rules;
    const Doc *enemy, *alarm, *fit;
} SquadKeys;

static const Key squad_keys[] = {
    KEY(SquadKeys, enemy, "enemy", KEY_EXPR,
        "The agent that this member would have the squad fight, or none.", .required = true),
    KEY(SquadKeys, alarm, "alarm", KEY_EXPR,
        "A place that it would have the squad search, or none."),
    KEY(SquadKeys, fit, "fit", KEY_EXPR, "Whether it may be sent forward."),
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
    {0},
};

static const Key squad_kind_keys[] = {
    {"squad", KEY_STRUCT, .doc = "Lets it form squads with others of its faction, and take orders.",
     .keys = squad_keys},
    {0},
};

static void read_world(WorldLoad *load) {
    static const char *const orders[ORDER_COUNT] = {"",       "fire", "cover", "advance", "lead",
                                                    "follow", "rear", "sweep", "watch"};
    static const char *const reports[REPORT_COUNT] = {"", "done", "failed", "refused"};
    static const char *const behaviours[SQUAD_BEHAVIOURS] = {"", "get_to_cover", "advance_cover",
                                                             "orderly_advance", "search"};
    Names *names = load->defs->names;
    SquadWords *words = ARENA_NEW(&load->defs->arena, SquadWords, 1);
    for (int i = 1; i < ORDER_COUNT; i++) {
        words->orders[i] = names_intern(names, orders[i]);
        words->topics[i] =
            names_intern(names, arena_printf(load->loader->scratch, "order_%s", orders[i]));
    }
    for (int i = 1; i < REPORT_COUNT; i++)
        words->reports[i] = names_intern(names, reports[i]);
    for (int i = 1; i < SQUAD_BEHAVIOURS; i++)
        words->behaviours[i] = names_intern(names, behaviours[i]);
    words->man_down = names_intern(names, "man_down");
    words->all_clear = names_intern(names, "all_clear");
    load->defs->features[FEATURE_squad] = words;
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
    // After an edit to the world, squads form afresh.
    rules->member_offset =
        layout_embed(&kind->layout, "squad.member", member_fields(), FIELD_EXACT);
    rules->squad_offset = layout_embed(&kind->layout, "squad", squad_fields(), FIELD_EXACT);
    kind->features[FEATURE_squad] = rules;
}

const LoadSection squad_section = {
    .kind_keys = squad_kind_keys, .world = read_world, .kind = read_kind};
