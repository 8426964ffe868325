// Loading a world, step by step.
#include "load/definitions.h"
#include "load/level.h"
#include "load/load.h"
#include "load/settings.h"
#include "load/world/kind_brains.h"
#include "load/world/parts.h"
#include "load/world/world_file.h"
#include "mind/expr/cache.h"
#include "mind/expr/joins.h"
#include "mind/expr/query_index.h"

#include <string.h>

enum { DEFAULT_RATE = 30, MAX_RATE = 1000 };

const Key world_keys[] = {
    PART("format", KEY_INT, "The version of this file's format.", .fallback = "1", .least = 1,
         .most = 1000000),
    PART("extends", KEY_TEXT,
         "A world to start from: a file or a folder, relative to this file, or a built-in name."),
    PART("set", KEY_NAMED, "Values by their paths, as `--set` gives them."),
    PART("name", KEY_TEXT,
         "What clients are told. By default, the file's name, or for world.yaml its folder's."),
    PART("rate", KEY_INT, "Ticks a second.", .fallback = "30", .least = 1, .most = MAX_RATE),
    PART("level", KEY_STRUCT, "The geometry.", .keys = level_keys, .required = true),
    PART("factions", KEY_NAMED,
         "What each faction makes of the others, on top of the standard table.",
         .keys = faction_keys),
    PART("kinds", KEY_NAMED, "Its own kinds, beside the standard ones and those under kinds/.",
         .keys = kind_keys),
    PART("spawn", KEY_LIST, "The agents and things that it starts with.", .keys = spawn_keys),
    PART("places", KEY_LIST, "Points that brains can ask for.", .keys = place_keys),
    PART("routes", KEY_NAMED, "Lists of positions, by name."),
    PART("zones", KEY_NAMED,
         "By name, each a box, [x0, y0, x1, y1], or a shape, {outline: [[x, y], ...]}."),
    {0},
};

const Doc *load_part(const Doc *map, const char *key, DocType type) {
    const Doc *part = doc_get(map, key);
    return doc_is(part, type) ? part : NULL;
}

void *load_option(WorldLoad *load, const Doc *kind_doc, const Key *key, size_t size) {
    const Doc *part = doc_get(kind_doc, key->name);
    if (!part || !doc_bool(part, true))
        return NULL;
    void *def = arena_alloc(load->loader->arena, size);
    keys_read(load->loader, doc_is(part, DOC_BOOL) ? NULL : part, key->keys,
              arena_printf(load->loader->scratch, "`%s`", key->name), def);
    return def;
}

Key *load_all_keys(Arena *arena, bool of_kind) {
    LIST(Key) all = {0};
    const LoadSection core = {.world_keys = world_keys, .kind_keys = kind_keys};
    for (int i = -1; i < feature_count; i++) {
        const LoadSection *section = i < 0 ? &core : load_section(i);
        const Key *table = of_kind ? section->kind_keys : section->world_keys;
        for (; table && table->name; table++)
            LIST_PUSH_IN(arena, all, *table);
    }
    LIST_PUSH_IN(arena, all, (Key){0});
    return all.items;
}

void load_check_keys(Loader *loader, const Doc *map, bool of_kind, const char *what) {
    Arena arena = {0};
    Key *all = load_all_keys(&arena, of_kind);
    // What lies within is read by whoever owns it, and after inheritance. Nothing may be interned
    // yet, either.
    for (Key *key = all; key->name; key++) {
        key->type = key->type == KEY_STRUCT ? KEY_ANY
                    : key->type == KEY_NAME ? KEY_TEXT
                                            : key->type;
        key->offset = 0;
    }
    max_align_t discarded;
    keys_read(loader, map, all, what, &discarded);
    arena_free(&arena);
}

// The level's entries follow the file's own, which win where both have a name.
static void add_markup(Doc *world, const Doc *markup) {
    DOC_EACH(part, markup) {
        Doc *own = (Doc *)doc_get(world, part->key);
        if (!own) {
            doc_remove(world, part->key);
            doc_add_copy(world, part->key, part);
        }
        DOC_EACH(entry, doc_is(own, part->type) ? part : NULL) {
            if (part->type == DOC_LIST || !doc_get(own, entry->key))
                doc_add_copy(own, entry->key, entry);
        }
    }
}

static void open_kinds(WorldLoad *load) {
    Defs *defs = load->defs;
    const Doc *docs = load->loader->kinds;
    defs->kinds = ARENA_NEW(&defs->arena, Kind, docs->count);
    defs->kind_names = ARENA_NEW(&defs->arena, const char *, docs->count);
    load->kind_docs = ARENA_NEW(load->loader->scratch, const Doc *, docs->count);
    DOC_EACH(doc, docs) {
        load->kind_docs[defs->kind_count] = doc;
        Kind *kind = &defs->kinds[defs->kind_count];
        *kind = (Kind){.text = doc->key,
                       .name = names_intern(defs->names, doc->key),
                       .index = (uint16_t)defs->kind_count,
                       .layout.arena = &defs->arena,
                       .where = doc->where};
        defs->kind_names[defs->kind_count++] = doc->key;
    }
}

static void open_scope(WorldLoad *load, Kind *kind, const Doc *doc) {
    (void)doc;
    Defs *defs = load->defs;
    kind->scope = (Scope){.arena = &defs->arena,
                          .names = defs->names,
                          .report = load->loader->report,
                          .layout = &kind->layout,
                          .kind = kind->text,
                          .queries = defs->queries.items,
                          .query_count = defs->queries.count,
                          .actions = defs->actions.items,
                          .action_count = defs->actions.count,
                          .check_symbol = names_check_symbol,
                          .context = load,
                          .mentions = load->mentions};
}

static void for_kinds(WorldLoad *load, void (*step)(WorldLoad *, Kind *, const Doc *)) {
    Kind *kind = load->defs->kinds;
    DOC_EACH(doc, step ? load->loader->kinds : NULL)
        step(load, kind++, doc);
}

// A client's order can name these, though no file does.
static void intern_action_words(Defs *defs) {
    for (size_t i = 0; i < defs->actions.count; i++) {
        for (const ParamDef *param = defs->actions.items[i]->params, *end = param + MIND_MAX_PARAMS;
             param != end && param->name; param++) {
            if (param->type == VALUE_SYMBOL && param->fallback)
                names_intern(defs->names, param->fallback);
            for (const char *word = param->symbols && strchr(param->symbols, '|') ? param->symbols
                                                                                  : "";
                 *word; word += *word == '|') {
                names_intern(defs->names, arena_copy(&defs->arena, word, strcspn(word, "|")));
                word += strcspn(word, "|");
            }
        }
    }
}

static void compile(WorldLoad *load) {
    open_kinds(load);
    names_load_factions(load);
    for_kinds(load, names_load_aspects);
    for_kinds(load, kind_load_body);
    tops_load(load);
    markup_load(load);
    // Sections may read the level, so a world without one gets only the core's checks.
    int sections = load->space ? feature_count : 0;
    for (int i = 0; i < sections; i++)
        if (load_section(i)->world)
            load_section(i)->world(load);
    intern_action_words(load->defs);
    for_kinds(load, open_scope);
    for_kinds(load, kind_declare);
    for (int i = 0; i < sections; i++)
        for_kinds(load, load_section(i)->declare);
    for_kinds(load, senses_load);
    if (load->space) {
        for_kinds(load, kind_compile);
        for (int i = 0; i < sections; i++)
            for_kinds(load, load_section(i)->kind);
        for_kinds(load, kind_load_brains);
    }
    spawns_load(load);
    for (int i = 0; i < sections; i++)
        if (load_section(i)->finish)
            load_section(i)->finish(load);
    for (uint32_t i = 0; i < load->defs->kind_count; i++)
        joins_finish(&load->defs->kinds[i].scope);
}

static Doc *read_main_file(Loader *loader, Defs *defs) {
    Doc *world = world_file_read(loader);
    if (!world)
        return NULL;
    load_check_keys(loader, world, false, "the world");
    const Doc *name = doc_get(world, "name"), *rate = doc_get(world, "rate");
    defs->name = name && name->text ? name->text : bundle_title(&defs->arena, loader->bundle);
    double given = rate && rate->text ? strtod(rate->text, NULL) : 0;
    defs->rate = given >= 1 && given <= MAX_RATE ? (int32_t)given : DEFAULT_RATE;
    return world;
}

// Adds the entries that were taken for true or false, and turn out to hold other words too.
// Returns whether that would change the type of any.
static bool add_symbol_entries(const Mentions *mentions, Doc *entries) {
    const Mention *all = mentions->all.items;
    for (size_t i = 0; i < mentions->all.count; i++)
        if (all[i].sort == MENTION_AS_SYMBOL && !doc_get(entries, all[i].entry))
            doc_add_bool(entries, arena_text(entries->arena, all[i].entry), true);
    for (size_t i = 0; i < mentions->all.count; i++)
        if (all[i].sort == MENTION_DOUBTFUL && doc_get(entries, all[i].entry))
            return true;
    return false;
}

static const Defs *load_once(Bundle *bundle, const LoadOptions *options, Doc *symbol_entries,
                             bool *again, Report *report) {
    *again = false;
    size_t errors = report->errors;
    Arena scratch = {0};
    Defs *defs = defs_new();
    Loader loader = {.bundle = bundle,
                     .arena = &defs->arena,
                     .scratch = &scratch,
                     .names = defs->names,
                     .report = report,
                     .checking = options && options->checking,
                     .symbol_entries = symbol_entries,
                     .packing = options && options->packing,
                     .progress = options ? options->progress : (LoadProgress){0}};
    Doc *world = read_main_file(&loader, defs);
    Mentions mentions = {&scratch, .compiled = cache_new(&scratch),
                         .queries =
                             query_index_new(&scratch, defs->queries.items, defs->queries.count)};
    WorldLoad load = {.mentions = &mentions,
                      .loader = &loader,
                      .defs = defs,
                      .world = world,
                      .checked = names_new()};
    if (world) {
        if (options && options->rate > 0)
            defs->rate = options->rate < MAX_RATE ? options->rate : MAX_RATE;
        loader.kinds = inherit_kinds(&loader);
    }
    if (loader.kinds) {
        names_load_tags(&load, loader.kinds);
        LoadedLevel level = {0};
        if (doc_get(world, "level") && level_load(&loader, doc_get(world, "level"), &level)) {
            defs->level = level.level;
            const Doc *given = doc_get(world, "level");
            const char *file = doc_text(doc_get(given, "file"), doc_text(given, NULL));
            defs->level_file = file ? arena_text(&defs->arena, file) : NULL;
            load.space = space_new(level.level);
            add_markup(world, level.markup);
        }
        compile(&load);
        inherit_blame(&loader);
        *again = add_symbol_entries(&mentions, symbol_entries);
        // What failed to compile may be just what sets or sends the rest.
        if (report->errors == errors)
            unmatched_warn(&load);
        for (uint32_t i = 0; i < defs->kind_count; i++)
            defs->kinds[i].scope.mentions = NULL;
    }
    space_free(load.space);
    space_free(load.furnished);
    names_free(load.checked);
    arena_free(&scratch);
    if (report->errors != errors || !defs->level) {
        defs_release(defs);
        return NULL;
    }
    defs->settings = settings_list(&defs->arena, bundle);
    Doc *warnings = doc_new(&defs->arena, DOC_LIST);
    for (size_t i = 0; i < report->count; i++)
        if (report->notes[i].warning)
            doc_add_text(warnings, NULL, report->notes[i].text.message);
    defs->warnings = warnings;
    defs_finish(defs, bundle_hash(bundle));
    return defs;
}

// An entry that starts as `off` is false, unless it is also `dim` somewhere. That shows only once
// its uses are compiled, and the world is then loaded again.
const Defs *load_world(Bundle *bundle, const LoadOptions *options, Report *report) {
    enum { MAX_LOADS = 4 };
    Arena arena = {0};
    Doc *symbol_entries = doc_new(&arena, DOC_MAP);
    size_t count = report->count, errors = report->errors;
    bool again;
    const Defs *defs = load_once(bundle, options, symbol_entries, &again, report);
    for (int loads = 1; again && loads < MAX_LOADS; loads++) {
        defs_release(defs);
        report->count = count;
        report->errors = errors;
        defs = load_once(bundle, options, symbol_entries, &again, report);
    }
    arena_free(&arena);
    return defs;
}
