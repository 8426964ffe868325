// The world's `director`, and a kind's `directed`.
#include "base/text.h"
#include "features/director/director.h"
#include "features/director/job_keys.h"
#include "load/section.h"

static const Pacing presets[PACING_COUNT] = {
    [PACING_MILD] = {{0.025f, 0.012f, 0.05f, 0.012f}, 0.015f, 12, 100, 65, 70, 30, 0.15f},
    [PACING_DEFAULT] = {{0.016f, 0.008f, 0.03f, 0.008f}, 0.02f, 12, 140, 35, 40, 30, 0.3f},
    [PACING_INTENSE] = {{0.009f, 0.004f, 0.018f, 0.004f}, 0.035f, 12, 220, 20, 20, 30, 0.5f},
};

#define RATE(member, name, doc) KEY(Pacing, member, name, KEY_NUMBER, doc, .most = 100)
#define SECONDS(member, name, doc) \
    KEY(Pacing, member, name, KEY_NUMBER, doc, .least = 1, .most = 1e5)

static const Key tuning_keys[] = {
    RATE(rates[CUE_NEAR], "near",
         "The share of the meter filled a second while a stalker is near."),
    RATE(rates[CUE_HEARD], "heard",
         "The share of the meter that fills each second while the player can hear a stalker."),
    RATE(rates[CUE_SEEN], "seen",
         "The share of the meter that fills each second while the player can see a stalker."),
    RATE(rates[CUE_TRACKED], "tracked",
         "The share of the meter that fills each second while a stalker is on the player's motion "
         "tracker."),
    RATE(drain, "drain", "The share of the meter that empties each second while nothing fills it."),
    KEY(Pacing, near_m, "near_range", KEY_NUMBER, "The walk that counts as near, in metres.",
        .most = 100),
    SECONDS(front_s, "front", "The most seconds that a stalker stays on stage."),
    SECONDS(back_s, "back", "About how many seconds it stays backstage."),
    SECONDS(lull_s, "lull", "Seconds of calm before it is sent to the player's own area."),
    SECONDS(still_s, "still", "Seconds that a player may stay put before getting a search zone."),
    KEY(Pacing, ambush, "ambush", KEY_NUMBER, "The chance that a job backstage is an ambush.",
        .most = 1),
    {0},
};

static const Key stress_keys[] = {
    KEY(StressTuning, hurt, "hurt", KEY_NUMBER,
        "What a wound adds, as a multiple of the share of the player's health that it takes.", "3",
        .most = 1000),
    KEY(StressTuning, near, "near", KEY_NUMBER,
        "What each enemy close by and in sight adds in a second, for up to 8 of them.", "0.05",
        .most = 100),
    KEY(StressTuning, range_m, "range", KEY_NUMBER, "How close that is, in metres.", "6",
        .most = 100),
    KEY(StressTuning, delay_s, "delay", KEY_NUMBER,
        "Seconds with neither before stress begins to fade.", "3", .most = 1e4),
    KEY(StressTuning, fade, "fade", KEY_NUMBER, "How much then fades in a second.", "0.06",
        .most = 100),
    {0},
};

typedef struct {
    const char *zone;
    float after_s;
} CheckpointKeys;

static const Key checkpoint_keys[] = {
    KEY(CheckpointKeys, zone, "zone", KEY_TEXT, "It is reached when a player enters this zone."),
    KEY(CheckpointKeys, after_s, "after", KEY_NUMBER,
        "The checkpoint is passed after this many seconds, if it has not been by then.",
        .most = 1e6),
    {0},
};

typedef struct {
    DirectorDef def;
    const Doc *tuning, *checkpoints;
} DirectorKeys;

static const Key director_keys[] = {
    KEY(DirectorKeys, def.enabled, "enabled", KEY_BOOL,
        "If false it gives no jobs, but still keeps the meter and unlocks branches.", "true"),
    KEY(DirectorKeys, def.pacing, "pacing", KEY_CHOICE, "How hard it presses.", "default",
        .choices = pacing_names),
    KEY(DirectorKeys, tuning, "tuning", KEY_ANY, "Values that replace those of the pacing.",
        .keys = tuning_keys),
    KEY(DirectorKeys, def.stress, "stress", KEY_STRUCT,
        "How each player's stress rises and fades, from 0 to 1.", .keys = stress_keys),
    KEY(DirectorKeys, def.players, "players", KEY_NAME, "The aspect that makes a player.",
        "player"),
    KEY(DirectorKeys, def.zone_rings, "zone", KEY_INT,
        "How many doorways out from a player's area a search zone starts.", "2", .most = 20),
    KEY(DirectorKeys, def.survive_s, "survive", KEY_NUMBER,
        "Seconds that a player must outlive a habit for it to count.", "10", .most = 1e4),
    KEY(DirectorKeys, checkpoints, "checkpoints", KEY_LIST,
        "Points of progress, numbered from 1, that unlock branches.", .keys = checkpoint_keys),
    {0},
};

static const Key branch_keys[] = {
    KEY(Branch, habit, "habit", KEY_NAME, "The players' habit that unlocks it."),
    KEY(Branch, times, "times", KEY_INT, "How often they must have done that.", "3", 1, 1e6),
    KEY(Branch, checkpoint, "checkpoint", KEY_INT, "The checkpoint that unlocks it regardless.",
        .least = 1, .most = 1e6),
    KEY(Branch, open, "unlocked", KEY_BOOL, "It is open from the start."),
    {0},
};

typedef struct {
    bool stalks;
    const Doc *branches;
} DirectedKeys;

static const Key directed_keys[] = {
    KEY(DirectedKeys, stalks, "stalks", KEY_BOOL,
        "It fills the threat meter, goes backstage, and searches for players who stay put."),
    KEY(DirectedKeys, branches, "branches", KEY_NAMED,
        "Behaviour that starts locked, for a tree's Gate or for `unlocked()`.",
        .keys = branch_keys),
    {0},
};

static DirectorDef *def_of(WorldLoad *load) {
    return (DirectorDef *)load->defs->features[FEATURE_director];
}

static void read_world(WorldLoad *load) {
    Loader *loader = load->loader;
    DirectorKeys keys = {0};
    keys_read(loader, doc_get(load->world, "director"), director_keys, "the director", &keys);
    keys.def.declared = doc_get(load->world, "director") != NULL;
    DirectorDef *def = arena_copy(loader->arena, &keys.def, sizeof keys.def);
    for (int i = 0; i < PACING_COUNT; i++) {
        def->pacings[i] = presets[i];
        keys_read(loader, keys.tuning, tuning_keys, "the director's tuning", &def->pacings[i]);
    }
    def->stages[0] = names_intern(loader->names, "front");
    def->stages[1] = names_intern(loader->names, "back");
    def->job = names_intern(loader->names, "job");
    def->offset = layout_embed(&load->defs->layout, "director", director_state_fields(), 0);
    load->defs->features[FEATURE_director] = def;
}

static void add_habit(WorldLoad *load, Name habit) {
    DirectorDef *def = def_of(load);
    for (size_t i = 0; i < def->habits.count; i++)
        if (def->habits.items[i].name == habit)
            return;
    const char *name =
        arena_printf(load->loader->scratch, "director.habit.%s", defs_text(load->defs, habit));
    uint32_t offset = layout_add(&load->defs->layout, (Field){name, FIELD_u32});
    LIST_PUSH_IN(load->loader->arena, def->habits, (Habit){habit, offset});
}

static void read_directed(WorldLoad *load, Kind *kind, const Doc *doc, CastDef *cast) {
    Loader *loader = load->loader;
    DirectedKeys keys = {0};
    if (!doc_is(doc, DOC_BOOL))
        keys_read(loader, doc, directed_keys, "`directed`", &keys);
    cast->stalks = keys.stalks;
    cast->where = doc->key_where;
    cast->role = layout_embed(&kind->layout, "job", role_fields(), 0);
    if (keys.branches && keys.branches->count > DIRECTOR_MAX_BRANCHES) {
        report_error(loader->report, keys.branches->where, "a kind may have at most %d branches",
                     DIRECTOR_MAX_BRANCHES);
        return;
    }
    DOC_EACH(entry, keys.branches) {
        Branch branch = {names_intern(loader->names, entry->key), .where = entry->key_where};
        keys_read(loader, entry, branch_keys, "a branch", &branch);
        const char *name = arena_printf(loader->scratch, "unlocked.%s", entry->key);
        branch.offset = layout_add(&kind->layout, (Field){name, FIELD_flag});
        LIST_PUSH_IN(loader->arena, cast->branches, branch);
        if (branch.habit)
            add_habit(load, branch.habit);
    }
}

static void declare(WorldLoad *load, Kind *kind, const Doc *doc) {
    const Doc *directed = doc_get(doc, "directed");
    CastDef cast = {.directed = directed && doc_bool(directed, true)};
    for (uint32_t i = 0; i < kind->aspect_count; i++)
        cast.player |= kind->aspects[i] == def_of(load)->players;
    if (cast.directed) {
        read_directed(load, kind, directed, &cast);
        director_load_jobs(load, kind, doc_get(doc, "jobs"), &cast);
    }
    if (cast.player)
        cast.watched = layout_embed(&kind->layout, "threat", watched_player_fields(), 0);
    if (cast.directed || cast.player)
        kind->features[FEATURE_director] = arena_copy(load->loader->arena, &cast, sizeof cast);
}

static const Zone *find_zone(WorldLoad *load, const Doc *name) {
    Spelling spelling = {name->text};
    for (size_t i = 0; i < load->defs->zones.count; i++) {
        const Zone *zone = &load->defs->zones.items[i];
        if (text_same(defs_text(load->defs, zone->name), name->text))
            return zone;
        spelling_offer(&spelling, defs_text(load->defs, zone->name));
    }
    report_error(load->loader->report, name->where, "unknown zone '%s'%s", name->text,
                 spelling_hint(&spelling));
    return NULL;
}

static void check_players(WorldLoad *load, const Doc *aspect) {
    Spelling spelling = {doc_text(aspect, "")};
    for (uint32_t i = 0; i < load->defs->kind_count; i++) {
        const CastDef *cast = load->defs->kinds[i].features[FEATURE_director];
        if (cast && cast->player)
            return;
        spelling_offer(&spelling, load->defs->kinds[i].text);
    }
    report_error(load->loader->report, aspect->where, "no kind has the aspect '%s'%s",
                 spelling.typed, spelling_hint(&spelling));
}

static void finish(WorldLoad *load) {
    const Doc *director = doc_get(load->world, "director");
    const Doc *checkpoints = doc_get(director, "checkpoints");
    if (doc_get(director, "players"))
        check_players(load, doc_get(director, "players"));
    DOC_EACH(entry, doc_is(checkpoints, DOC_LIST) ? checkpoints : NULL) {
        CheckpointKeys keys = {0};
        keys_read(load->loader, entry, checkpoint_keys, "a checkpoint", &keys);
        Checkpoint checkpoint = {keys.zone ? find_zone(load, doc_get(entry, "zone")) : NULL,
                                 keys.after_s};
        LIST_PUSH_IN(load->loader->arena, def_of(load)->checkpoints, checkpoint);
    }
}

static bool symbols(WorldLoad *load, const Kind *kind, const char *sort, Doc *names) {
    if (!text_same(sort, "branch"))
        return false;
    const CastDef *cast = kind->features[FEATURE_director];
    for (size_t i = 0; cast && i < cast->branches.count; i++)
        doc_add_text(names, NULL, defs_text(load->defs, cast->branches.items[i].name));
    return true;
}

const LoadSection director_section = {
    .messages = (const char *const[]){"job", NULL},
    .world_keys = (const Key[]){{"director", KEY_ANY, .keys = director_keys,
                                 .doc = "The brain that paces the players and gives out jobs."},
                                {0}},
    .kind_keys =
        (const Key[]){
            {"directed", KEY_ANY, .keys = directed_keys,
             .doc = "It takes jobs from the director: true, or a map."},
            {"jobs", KEY_NAMED, .keys = job_keys,
             .doc = "How the director chooses its jobs, on top of the standard `director_jobs`."},
            {0}},
    .standard = {"directed", "director_jobs"},
    .world = read_world,
    .declare = declare,
    .finish = finish,
    .symbols = symbols,
};
