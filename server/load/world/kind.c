// A kind's keys, and its body, targets, abilities, scenery and brains.
#include "load/brains.h"
#include "load/world/parts.h"
#include "sim/state/state.h"

#define GAIT(index, word, value, text) \
    { \
        .name = (word), .type = KEY_NUMBER, .offset = (index) * sizeof(float), .doc = (text), \
        .fallback = (value), .most = 1000 \
    }

static const Key speed_keys[] = {GAIT(GAIT_SNEAK, "sneak", "0.9", "In metres a second."),
                                 GAIT(GAIT_WALK, "walk", "1.8", "In metres a second."),
                                 GAIT(GAIT_RUN, "run", "4.5", "In metres a second."),
                                 {0}};
static const Key noise_keys[] = {GAIT(GAIT_SNEAK, "sneak", "1.5", "In metres."),
                                 GAIT(GAIT_WALK, "walk", "6", "In metres."),
                                 GAIT(GAIT_RUN, "run", "14", "In metres."),
                                 {0}};

static const Key jump_keys[] = {
    KEY(Agility, up_m, "up", KEY_NUMBER, "The highest ledge that it gets onto, in metres.",
        .most = LINK_MOST_JUMP_M),
    KEY(Agility, down_m, "down", KEY_NUMBER, "The deepest drop that it takes, in metres.",
        .most = LINK_MOST_JUMP_M),
    KEY(Agility, across_m, "across", KEY_NUMBER, "The widest gap that it clears, in metres.",
        .most = LINK_MOST_JUMP_M),
    {0},
};

typedef struct {
    BodyDef body;
    const Doc *size;
} BodyKeys;

const Key body_keys[] = {
    KEY(BodyKeys, body.type, "type", KEY_CHOICE,
        "A `creature` walks. A `thing` stays where it is put. A `fixture` is a thing whose place "
        "and tags everyone knows without perceiving it.",
        .choices = (const char *const[]){"creature", "thing", "fixture", NULL},
        .fallback = "creature"),
    KEY(BodyKeys, body.radius_m, "radius", KEY_NUMBER, "In metres.", .fallback = "0.35",
        .least = 0.01, .most = 50),
    KEY(BodyKeys, body.height_m, "height", KEY_NUMBER,
        "In metres. Its eyes, and the point that others look at, are at nine tenths of it.",
        .fallback = "1.8", .least = 0.01, .most = 1000),
    KEY(BodyKeys, body.crouch_m, "crouch_height", KEY_NUMBER,
        "Its height while tagged `crouching`. Low cover is 1.2 m high.", .fallback = "1",
        .least = 0.01, .most = 1000),
    KEY(BodyKeys, size, "size", KEY_POINT,
        "A thing's width and depth. By default, twice its radius."),
    KEY(BodyKeys, body.health, "health", KEY_NUMBER,
        "0 cannot be hurt. By default, 100 for a creature and 0 for a thing.", .most = 1e9),
    KEY(BodyKeys, body.turn_dps, "turn_rate", KEY_NUMBER, "In degrees a second; 0 turns at once.",
        .fallback = "360", .most = 1e6),
    KEY(BodyKeys, body.speed_mps, "speeds", KEY_STRUCT, "Its speed at each gait.",
        .keys = speed_keys),
    KEY(BodyKeys, body.noise_m, "noise", KEY_STRUCT, "How far its steps carry at each gait.",
        .keys = noise_keys),
    KEY(BodyKeys, body.solid, "solid", KEY_BOOL,
        "Whether it and other bodies keep out of each other's way.", .fallback = "true"),
    KEY(BodyKeys, body.opaque, "opaque", KEY_BOOL, "Whether it blocks others' sight lines."),
    KEY(BodyKeys, body.opens_doors, "opens_doors", KEY_BOOL,
        "Whether it opens the doors on its way."),
    KEY(BodyKeys, body.agility, "jump", KEY_STRUCT,
        "How far it jumps and drops. Without this it does neither.", .keys = jump_keys),
    KEY(BodyKeys, body.agility.climbs, "climbs", KEY_BOOL, "Whether it uses ladders."),
    KEY(BodyKeys, body.agility.vaults, "vaults", KEY_BOOL,
        "Whether it gets over low cover, fences and railings, up to 1.2 m high."),
    KEY(BodyKeys, body.corpse_s, "corpse", KEY_NUMBER,
        "Seconds that it stays when dead. A client's agent stays until the client removes it.",
        .fallback = "60", .most = 1e7),
    KEY(BodyKeys, body.lifetime_s, "lifetime", KEY_NUMBER,
        "Seconds after which it vanishes; 0 for never.", .most = 1e7),
    {0},
};

typedef struct {
    TargetRule rule;
    const Doc *when, *score;
} TargetKeys;

const Key target_keys[] = {
    KEY(TargetKeys, when, "when", KEY_EXPR, "Whether the remembered subject `it` qualifies."),
    KEY(TargetKeys, score, "score", KEY_EXPR, "The highest wins.", .fallback = TARGET_USUAL_SCORE),
    KEY(TargetKeys, rule.keep, "keep", KEY_NUMBER,
        "A rival must beat the current target by this share of its score, and by at least this "
        "much.",
        .fallback = "0.25", .most = 1e6),
    KEY(TargetKeys, rule.hold_s, "hold", KEY_NUMBER,
        "Seconds for which a choice stands against any rival.", .fallback = "1", .most = 1e6),
    KEY(TargetKeys, rule.dead, "dead", KEY_BOOL, "Chooses among the dead instead of the living."),
    {0},
};

typedef struct {
    Ability ability;
    const Doc *when, *calls, *refusals;
} AbilityKeys;

static const Key reason_keys[] = {
    KEY(AbilityReasons, when, "when", KEY_TEXT, "Its `when` does not hold.",
        .fallback = "the ability's `when` does not hold"),
    KEY(AbilityReasons, cooldown, "cooldown", KEY_TEXT, "It was used too lately.",
        .fallback = "the ability is not ready again yet"),
    KEY(AbilityReasons, moved, "moved", KEY_TEXT, "The player has set off, and it needs the legs.",
        .fallback = "it moved away"),
    KEY(AbilityReasons, interrupted, "interrupted", KEY_TEXT,
        "Another action has taken the limbs that it needs.", .fallback = "it did something else"),
    {0},
};

static const Key ability_keys[] = {
    KEY(AbilityKeys, calls, "do", KEY_CALLS,
        "Its actions, in order, until one fails. Only the last may last.", .required = true),
    KEY(AbilityKeys, when, "when", KEY_EXPR, "Whether it can be used now."),
    KEY(AbilityKeys, refusals, "refusals", KEY_NAMED,
        "Words for a player, each with the condition under which it is refused in those words: "
        "`{no fuel: ammo(flamethrower) == 0}`."),
    KEY(AbilityKeys, ability.reasons, "reasons", KEY_STRUCT,
        "The words for other refusals, and for being cut short.", .keys = reason_keys),
    KEY(AbilityKeys, ability.cooldown_s, "cooldown", KEY_NUMBER,
        "Seconds before it can be used again.", .most = 1e6),
    KEY(AbilityKeys, ability.key, "key", KEY_TEXT, "The key for it in the viewer."),
    KEY(AbilityKeys, ability.doc, "doc", KEY_TEXT, "What it does, for a player."),
    {0},
};

static const Key obstacle_keys[] = {
    KEY(ObstacleDef, stops_feet, "feet", KEY_BOOL, "Whether it stops bodies.", .fallback = "true"),
    KEY(ObstacleDef, stops_sight, "sight", KEY_BOOL,
        "Whether it blocks sight lines, up to its height.", .fallback = "true"),
    KEY(ObstacleDef, muffles, "sound", KEY_BOOL, "Whether it muffles sound as a wall does."),
    KEY(ObstacleDef, turns, "turns", KEY_BOOL,
        "Its `size` is along its `facing`. Otherwise it is along whichever of its sides are "
        "nearest "
        "to x and y, so that a quarter turn changes nothing."),
    KEY(ObstacleDef, walkable, "walkable", KEY_BOOL,
        "Its top is floor. On a grid, so is every cell under it."),
    KEY(ObstacleDef, gate, "gate", KEY_CHOICE, "Lets paths be planned through it.",
        .choices = (const char *const[]){"no", "door", "window", NULL}),
    {0},
};

typedef struct {
    float range_m, level;
    const Doc *needs;
} LampKeys;

static const Key lamp_keys[] = {
    KEY(LampKeys, range_m, "range", KEY_NUMBER,
        "In metres: full light to half of it, fading to none. It becomes the parameter "
        "`light_range`.",
        .fallback = "8", .least = 0.01, .most = 1000),
    KEY(LampKeys, level, "level", KEY_NUMBER, "How bright. It becomes the parameter `light_level`.",
        .fallback = "1", .most = 100),
    KEY(LampKeys, needs, "needs", KEY_WORDS, "Tags without which it does not shine."),
    {0},
};

static const Key smoke_keys[] = {
    KEY(Kind, smoke_density, "density", KEY_NUMBER,
        "Each metre of it leaves exp(-density) of the light.", .fallback = "1", .most = 1000),
    {0},
};

typedef struct {
    UsableDef usable;
    const Doc *refuses, *grants, *effects;
} UsableKeys;

static const Key usable_keys[] = {
    KEY(UsableKeys, usable.animation, "animation", KEY_NAME, "What its user plays.",
        .fallback = "use"),
    KEY(UsableKeys, usable.seconds, "seconds", KEY_NUMBER,
        "How long that takes; 0 lasts until the user stops.", .fallback = "1", .most = 1e6),
    KEY(UsableKeys, usable.reach_m, "reach", KEY_NUMBER, "How near its user comes, in metres.",
        .fallback = "0.5", .least = 0.05, .most = 1000),
    KEY(UsableKeys, usable.shared, "shared", KEY_BOOL,
        "Lets any number use it at once, with no claim."),
    KEY(UsableKeys, refuses, "refuses", KEY_WORDS, "Tags with which using it fails."),
    KEY(UsableKeys, grants, "grants", KEY_WORDS, "Tags that its user has meanwhile."),
    KEY(UsableKeys, usable.gives, "gives", KEY_NAMED,
        "Values for the user's blackboard afterwards, where it has those entries."),
    KEY(UsableKeys, effects, "effects", KEY_CALLS,
        "Actions that the thing itself then runs. `message.from` is its user."),
    {0},
};

const Key kind_keys[] = {
    PART("extends", KEY_WORDS, "The kinds that it starts from, later ones over earlier."),
    PART("abstract", KEY_BOOL, "A mix-in: it can be extended, but not spawned."),
    PART("faction", KEY_TEXT, "Its row and column in `factions`."),
    PART("aspects", KEY_WORDS,
         "Words for senses and rules to know it by, beside its own and its ancestors' names."),
    PART("tags", KEY_WORDS, "Declares tags of its own: aspects that come and go."),
    PART("start_tags", KEY_WORDS, "The tags that it spawns with."),
    PART("body", KEY_STRUCT, "Its size, health and gaits.", .keys = body_keys),
    PART("think_rate", KEY_NUMBER,
         "How many times a second its brains run, unless something wakes them.", .fallback = "10",
         .least = 1, .most = 1000),
    PART("omniscient", KEY_BOOL,
         "Its brains know where everyone truly is, as a director does. Otherwise they know only "
         "what it has perceived.",
         .fallback = "false"),
    PART("params", KEY_NAMED,
         "Blackboard entries to tune. Every kind has four multipliers: `speed_scale` for how fast "
         "it moves, `sense_scale` for how keenly it senses, `damage_scale` for the damage that it "
         "takes, and `damage_dealt_scale` for the damage that it deals."),
    PART("blackboard", KEY_NAMED, "Its working values: each a plain value, or a map.",
         .keys = blackboard_keys),
    PART("senses", KEY_NAMED, "Its senses, by name.", .keys = sense_keys),
    PART("memory", KEY_STRUCT, "How it remembers what it perceives.", .keys = memory_keys),
    PART("targets", KEY_NAMED,
         "Rules that each keep one remembered subject in the blackboard entry of that name.",
         .keys = target_keys),
    PART("abilities", KEY_NAMED, "What a client's `act`, or the `ability` action, can make it do.",
         .keys = ability_keys),
    PART("obstacle", KEY_STRUCT,
         "Makes its box an obstacle, unless it is tagged `open` or is dead.",
         .keys = obstacle_keys),
    PART("light", KEY_STRUCT, "Makes it a lamp, unless it is tagged `off`.", .keys = lamp_keys),
    PART("smoke", KEY_STRUCT, "Fills its box with smoke, unless it is tagged `off`.",
         .keys = smoke_keys),
    PART("usable", KEY_STRUCT, "Makes it a smart object, for the `use` action.",
         .keys = usable_keys),
    PART("machines", KEY_NAMED, "Its state machines, by name.", .keys = machine_keys),
    PART("tree", KEY_ANY, "Its behaviour tree: an XML file's name, or a map.", .keys = tree_keys),
    PART("planner", KEY_STRUCT, "Its goals and actions.", .keys = planner_keys),
    {0},
};

void kind_load_body(WorldLoad *load, Kind *kind, const Doc *doc) {
    BodyKeys read = {.body.health = -1};
    keys_read(load->loader, doc_get(doc, "body"), body_keys, "`body`", &read);
    BodyDef *body = &read.body;
    if (body->health < 0)
        body->health = body->type == BODY_CREATURE ? 100 : 0;
    if (!doc_point(read.size, &body->size))
        body->size = (Vec3){body->radius_m * 2, body->radius_m * 2, 0};
    else if (body->size.x <= 0 || body->size.y <= 0 || body->size.z < 0)
        report_error(load->loader->report, read.size->where, "a size must be above zero");
    body->size.z = body->size.z > 0 ? body->size.z : body->height_m;
    kind->body = *body;
    load->defs->largest_radius_m = maths_max(load->defs->largest_radius_m, body->radius_m);

    const Doc *tags = doc_get(doc, "start_tags");
    kind->tags = load_tags(
        load, tags && tags->text ? &(Doc){.type = DOC_LIST,
                                          .first = &(Doc){.text = tags->text, .where = tags->where}}
                                 : load_part(doc, "start_tags", DOC_LIST));
    const Doc *omniscient = doc_get(doc, "omniscient");
    kind->omniscient = omniscient && doc_bool(omniscient, false);
    // Never less often than once a second, which is as far back as `why` looks.
    double think_hz = doc_number(doc_get(doc, "think_rate"), 10);
    kind->think_ticks =
        defs_ticks(load->defs, think_hz >= 1 && think_hz <= 1000 ? 1 / (float)think_hz : 1);
}

// A parameter that the engine reads. `params` may have declared it already.
static uint32_t engine_parameter(WorldLoad *load, Kind *kind, const char *name, float fallback) {
    const Slot *slot = scope_slot(&kind->scope, name);
    if (!slot)
        slot = scope_declare(&kind->scope, name, (Value){VALUE_NUMBER, {.number = fallback}}, true,
                             kind->where);
    if (slot->type != VALUE_NUMBER)
        report_error(load->loader->report, slot->where, "'%s' must be a number", name);
    return slot->offset;
}

void kind_declare(WorldLoad *load, Kind *kind, const Doc *doc) {
    blackboard_declare(load, kind, load_part(doc, "params", DOC_MAP), true);
    kind->speed_scale = engine_parameter(load, kind, "speed_scale", 1);
    kind->sense_scale = engine_parameter(load, kind, "sense_scale", 1);
    kind->damage_scale = engine_parameter(load, kind, "damage_scale", 1);
    kind->damage_dealt_scale = engine_parameter(load, kind, "damage_dealt_scale", 1);
    if (doc_get(doc, "light")) {
        LampKeys read = {0};
        keys_read(load->loader, doc_get(doc, "light"), lamp_keys, "`light`", &read);
        LampDef *lamp = ARENA_NEW(&load->defs->arena, LampDef, 1);
        lamp->range_m = engine_parameter(load, kind, "light_range", read.range_m);
        lamp->level = engine_parameter(load, kind, "light_level", read.level);
        lamp->needs = load_tags(load, read.needs);
        kind->lamp = lamp;
    }
    blackboard_declare(load, kind, load_part(doc, "blackboard", DOC_MAP), false);
    DOC_EACH(entry, load_part(doc, "targets", DOC_MAP)) {
        if (scope_slot(&kind->scope, entry->key))
            report_error(load->loader->report, entry->key_where, "'%s' is already declared",
                         entry->key);
        else
            scope_declare(&kind->scope, entry->key, value_empty(VALUE_AGENT), false,
                          entry->key_where);
    }
}

Calls load_calls(WorldLoad *load, Kind *kind, const Doc *list, bool lasting_last) {
    const Call **calls = ARENA_NEW(&load->defs->arena, const Call *, list ? list->count : 0);
    uint32_t count = 0;
    DOC_EACH(entry, list) {
        const Call *call = call_compile(&kind->scope, entry);
        if (call && call_lasts(call) && !(lasting_last && !entry->next))
            report_error(load->loader->report, entry->where, "'%s' takes time, so it can %s",
                         call_name(call),
                         lasting_last ? "only be the last of these" : "not be used here");
        else if (call)
            calls[count++] = call;
    }
    return (Calls){calls, count};
}

static uint32_t add_timer(WorldLoad *load, Kind *kind, const char *group, const char *name) {
    return layout_add(
        &kind->layout,
        (Field){arena_printf(load->loader->scratch, "%s.%s", group, name), FIELD_tick});
}

static void load_target(WorldLoad *load, Kind *kind, const Doc *doc) {
    TargetKeys read = {.rule.slot = scope_slot(&kind->scope, doc->key)};
    if (!keys_read(load->loader, doc, target_keys, "a target rule", &read) ||
        read.rule.slot->type != VALUE_AGENT)
        return;
    read.rule.when = read.when ? expr_compile_doc(&kind->scope, read.when, VALUE_BOOL) : NULL;
    read.rule.score = expr_compile_doc(&kind->scope, read.score, VALUE_NUMBER);
    read.rule.offset = add_timer(load, kind, "target_chosen_at", doc->key);
    LIST_PUSH_IN(&load->defs->arena, kind->targets, read.rule);
}

static void check_words(WorldLoad *load, const char *words, Where where) {
    if (words && strlen(words) >= ACT_FAILURE_BYTES)
        report_error(load->loader->report, where, "a reason may be at most %d bytes long",
                     ACT_FAILURE_BYTES - 1);
}

static void load_ability(WorldLoad *load, Kind *kind, const Doc *doc) {
    AbilityKeys read = {.ability.name = names_intern(load->defs->names, doc->key)};
    keys_read(load->loader, doc, ability_keys, "an ability", &read);
    read.ability.when = read.when ? expr_compile_doc(&kind->scope, read.when, VALUE_BOOL) : NULL;
    DOC_EACH(entry, doc_get(doc, "reasons"))
        check_words(load, entry->text, entry->where);
    DOC_EACH(entry, read.refusals) {
        check_words(load, entry->key, entry->key_where);
        if (entry->type != DOC_NIL)
            LIST_PUSH_IN(&load->defs->arena, read.ability.refusals,
                         ((Refusal){arena_text(&load->defs->arena, entry->key),
                                    expr_compile_doc(&kind->scope, entry, VALUE_BOOL)}));
    }
    read.ability.calls = load_calls(load, kind, read.calls, true);
    read.ability.offset = add_timer(load, kind, "ability_ready_at", doc->key);
    LIST_PUSH_IN(&load->defs->arena, kind->abilities, read.ability);
}

static void load_usable(WorldLoad *load, Kind *kind, const Doc *doc) {
    UsableKeys *read = ARENA_NEW(&load->defs->arena, UsableKeys, 1);
    keys_read(load->loader, doc, usable_keys, "`usable`", read);
    read->usable.refuses = load_tags(load, read->refuses);
    read->usable.grants = load_tags(load, read->grants);
    read->usable.effects = load_calls(load, kind, read->effects, false);
    DOC_EACH(entry, read->usable.gives) {
        if (entry->type == DOC_TEXT)
            names_intern(load->defs->names, entry->text);
    }
    kind->usable = &read->usable;
}

void kind_compile(WorldLoad *load, Kind *kind, const Doc *doc) {
    blackboard_compile(load, kind, load_part(doc, "params", DOC_MAP));
    blackboard_compile(load, kind, load_part(doc, "blackboard", DOC_MAP));
    DOC_EACH(entry, load_part(doc, "targets", DOC_MAP))
        load_target(load, kind, entry);
    DOC_EACH(entry, load_part(doc, "abilities", DOC_MAP))
        load_ability(load, kind, entry);
    if (doc_get(doc, "usable"))
        load_usable(load, kind, doc_get(doc, "usable"));
    if (doc_get(doc, "smoke"))
        keys_read(load->loader, doc_get(doc, "smoke"), smoke_keys, "`smoke`", kind);
    if (doc_get(doc, "obstacle")) {
        ObstacleDef *obstacle = ARENA_NEW(&load->defs->arena, ObstacleDef, 1);
        keys_read(load->loader, doc_get(doc, "obstacle"), obstacle_keys, "`obstacle`", obstacle);
        kind->obstacle = obstacle;
        if (kind->body.type == BODY_CREATURE)
            report_error(load->loader->report, doc_get(doc, "obstacle")->key_where,
                         "an obstacle needs `body: {type: thing}`, or fixture; for a creature, use "
                         "`body: {opaque: true}`");
    }
}
