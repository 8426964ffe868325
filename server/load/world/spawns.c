// The world's `spawn`.
#include "base/text.h"
#include "load/world/parts.h"
#include "mind/expr/joins.h"
#include "sim/state/state.h"

#include <string.h>

enum { MAX_ENTRIES = 65535 };

typedef struct {
    Spawn spawn;
    const Doc *kind, *at, *area, *size, *tags, *route, *set;
} SpawnKeys;

const Key spawn_keys[] = {
    KEY(SpawnKeys, kind, "kind", KEY_ANY, "What to spawn.", .required = true),
    KEY(SpawnKeys, spawn.birth.name, "name", KEY_TEXT,
        "What calls and `why` know it by. Several are NAME_1, NAME_2 and so on."),
    KEY(SpawnKeys, at, "at", KEY_POINT, "Where."),
    KEY(SpawnKeys, area, "area", KEY_ANY,
        "In place of `at`: anywhere on the floor of a zone, which is named or written out. "
        "With neither, anywhere in the part that is played in."),
    KEY(SpawnKeys, spawn.count, "count", KEY_INT, "How many.", .fallback = "1",
        .most = WORLD_MAX_AGENTS),
    KEY(SpawnKeys, spawn.birth.facing_deg, "facing", KEY_NUMBER,
        "In degrees. By default 0, or random in an area."),
    KEY(SpawnKeys, size, "size", KEY_POINT, "A thing's width and depth, and perhaps height."),
    KEY(SpawnKeys, tags, "tags", KEY_WORDS, "Tags to start with, beside the kind's."),
    KEY(SpawnKeys, route, "route", KEY_ANY, "The route that `follow_route` walks."),
    KEY(SpawnKeys, set, "set", KEY_NAMED, "Its own values for parameters and blackboard entries."),
    KEY(SpawnKeys, spawn.replenish_s, "replenish", KEY_NUMBER,
        "While fewer than `count` are alive, spawns another each time this many seconds pass.",
        .most = 1e6),
    {0},
};

static void load_settings(WorldLoad *load, Birth *birth, const Doc *set) {
    const Scope *scope = &birth->kind->scope;
    Setting *settings = ARENA_NEW(&load->defs->arena, Setting, set ? set->count : 0);
    birth->settings = settings;
    DOC_EACH(entry, set) {
        const Slot *slot = scope_slot(scope, entry->key);
        Value value;
        if (slot && blackboard_value(load, entry, slot->type, &value)) {
            settings[birth->setting_count++] = (Setting){slot, value.as};
            joins_note_value(&load->defs->kinds[birth->kind->index].scope, slot, value.as);
        }
        if (slot)
            continue;
        Spelling spelling = {.typed = entry->key};
        for (size_t i = 0; i < scope->slots.count; i++)
            spelling_offer(&spelling, scope->slots.items[i]->name);
        report_error(load->loader->report, entry->key_where,
                     "a %s has no parameter or blackboard entry '%.80s'%s", birth->kind->text,
                     entry->key, spelling_hint(&spelling));
    }
}

static void load_area(WorldLoad *load, Spawn *spawn, const Doc *area) {
    const Defs *defs = load->defs;
    spawn->in_area = true;
    spawn->area = (Box){{-1e7f, -1e7f, -1e7f}, {1e7f, 1e7f, 1e7f}};
    if (!doc_is(area, DOC_TEXT)) {
        if (area && load_shape(load, area, &spawn->area, &spawn->outline))
            spawn->where = area->where;
        return;
    }
    const char *zone =
        names_check_symbol((Scope *)&spawn->birth.kind->scope, "zone", area->text, area->where);
    for (size_t i = 0; zone && i < defs->zones.count; i++) {
        if (defs->zones.items[i].name != names_find(defs->names, zone))
            continue;
        spawn->area = defs->zones.items[i].box;
        spawn->outline = defs->zones.items[i].outline;
    }
}

static void load_place(WorldLoad *load, SpawnKeys *read) {
    Spawn *spawn = &read->spawn;
    Birth *birth = &spawn->birth;
    Report *report = load->loader->report;
    bool creature = birth->kind->body.type == BODY_CREATURE;
    // A platform is not put on top of itself.
    WorldLoad ground = *load;
    if (birth->kind->obstacle && birth->kind->obstacle->walkable)
        ground.furnished = NULL;
    if (read->at && read->area)
        report_error(report, read->area->key_where, "give `at` or `area`, not both");
    else if (read->at)
        birth->at = load_point(&ground, read->at, creature);
    else if (read->area || creature || spawn->count > 1)
        load_area(load, spawn, read->area);
    if (doc_point(read->size, &birth->size) &&
        (creature || birth->size.x <= 0 || birth->size.y <= 0 || birth->size.z < 0))
        report_error(report, read->size->where, "`size` is for things, and must be above zero");
}

static void claim_names(WorldLoad *load, Names *taken, const Spawn *spawn, Where where) {
    const char *name = spawn->birth.name;
    if (strlen(name) > AGENT_NAME_BYTES - (spawn->count > 1 ? 9 : 1))
        report_error(load->loader->report, where,
                     "a name may be at most %d bytes, or %d with a `count`", AGENT_NAME_BYTES - 1,
                     AGENT_NAME_BYTES - 9);
    for (int32_t i = 1; i <= spawn->count && *name; i++) {
        const char *full =
            spawn->count > 1 ? arena_printf(load->loader->scratch, "%.55s_%d", name, i) : name;
        if (names_find(taken, full)) {
            report_error(load->loader->report, where, "there is already an agent named '%s'", full);
            return;
        }
        names_intern(taken, full);
    }
}

static bool load_spawn(WorldLoad *load, const Doc *doc, Spawn *spawn) {
    SpawnKeys read = {.spawn.where = doc->where};
    Birth *birth = &read.spawn.birth;
    if (doc->type == DOC_NIL)
        return false;
    keys_read(load->loader, doc, spawn_keys, "a spawn", &read);
    birth->kind = load_kind_named(load, read.kind);
    if (!birth->kind)
        return false;
    load_place(load, &read);
    read.spawn.faces = doc_get(doc, "facing") != NULL;
    birth->tags = load_tags(load, read.tags);
    Error error;
    if (read.route && !(birth->route = defs_route_named(
                            load->defs, read.route->text ? read.route->text : "", &error)))
        report_error(load->loader->report, read.route->where, "%s", error.message);
    load_settings(load, birth, read.set);
    *spawn = read.spawn;
    return true;
}

void spawns_load(WorldLoad *load) {
    Defs *defs = load->defs;
    const Doc *list = load_part(load->world, "spawn", DOC_LIST);
    Names *taken = names_new();
    uint32_t *numbers = ARENA_NEW(load->loader->scratch, uint32_t, defs->kind_count), total = 0;
    defs->spawn_names = ARENA_NEW(&defs->arena, const char *, list ? list->count : 0);
    DOC_EACH(entry, list) {
        Spawn spawn;
        if (!load_spawn(load, entry, &spawn))
            continue;
        total += (uint32_t)spawn.count;
        if (total > WORLD_MAX_AGENTS || defs->spawns.count == MAX_ENTRIES) {
            report_error(load->loader->report, entry->where,
                         "a world may spawn at most %d agents, in %d entries", WORLD_MAX_AGENTS,
                         MAX_ENTRIES);
            break;
        }
        if (spawn.birth.name)
            claim_names(load, taken, &spawn, doc_get(entry, "name")->where);
        // Saved state knows an entry by its name, or else by its place among those of its kind.
        const char *key = spawn.birth.name
                              ? spawn.birth.name
                              : arena_printf(&defs->arena, "%s#%u", spawn.birth.kind->text,
                                             ++numbers[spawn.birth.kind->index]);
        if (spawn.replenish_s > 0)
            spawn.offset = layout_add(
                &defs->layout,
                (Field){arena_printf(load->loader->scratch, "spawn.%s.due_at", key), FIELD_tick});
        defs->spawn_names[defs->spawns.count] = key;
        LIST_PUSH_IN(&defs->arena, defs->spawns, spawn);
    }
    names_free(taken);
}
