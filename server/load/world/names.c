// The names that kinds share: tags, aspects and factions; and checking a symbol against its sort.
#include "base/text.h"
#include "load/world/parts.h"
#include "sim/perception/sense_types.h"

#include <string.h>

static const char *const RELATIONS[] = {"neutral", "friend", "enemy", "prey"};

static void declare_tags(WorldLoad *load, const Doc *words) {
    Defs *defs = load->defs;
    DOC_EACH(word, doc_is(words, DOC_LIST) ? words : NULL) {
        if (!word->text || !*word->text || defs_tag_named(defs, word->text, NULL))
            continue;
        if (names_find(defs->names, word->text))
            report_error(load->loader->report, word->where,
                         "'%s' has a meaning of its own, so it cannot be a tag", word->text);
        else if (defs->tag_count == DEFS_MAX_TAGS)
            report_error(load->loader->report, word->where,
                         "a world may have at most %d tags, the standard ones included",
                         DEFS_MAX_TAGS);
        else
            defs->tag_names[defs->tag_count++] =
                defs_text(defs, names_intern(defs->names, word->text));
    }
}

void names_load_tags(WorldLoad *load, const Doc *kinds) {
    DOC_EACH(kind, kinds)
        declare_tags(load, doc_get(kind, "tags"));
}

Tags load_tags(WorldLoad *load, const Doc *words) {
    Tags tags = 0;
    DOC_EACH(word, words) {
        Error error;
        Tags tag = defs_tag_named(load->defs, word->text ? word->text : "", &error);
        if (!tag)
            report_error(load->loader->report, word->where, "%s", error.message);
        tags |= tag;
    }
    return tags;
}

typedef struct {
    const Doc *with[COUNT_OF(RELATIONS)];
} Stance;

const Key faction_keys[] = {
    KEY(Stance, with[RELATION_FRIEND], "friend", KEY_WORDS,
        "Factions that it counts as friends. Its own is one already."),
    KEY(Stance, with[RELATION_ENEMY], "enemy", KEY_WORDS, "Factions that it counts as enemies."),
    KEY(Stance, with[RELATION_PREY], "prey", KEY_WORDS, "Factions that it hunts."),
    KEY(Stance, with[RELATION_NEUTRAL], "neutral", KEY_WORDS,
        "Factions that are nothing to it, whatever the standard table says."),
    {0},
};

static int find_faction(WorldLoad *load, const char *name, Where where) {
    Error error;
    int index = defs_pick(load->defs->faction_names + 1, load->defs->faction_count - 1, name,
                          "faction", &error);
    if (index < 0)
        report_error(load->loader->report, where, "%s", error.message);
    return index + 1;
}

static void declare_factions(WorldLoad *load, const Doc *table) {
    Defs *defs = load->defs;
    DOC_EACH(entry, table) {
        if (defs_pick(defs->faction_names, defs->faction_count, entry->key, "", NULL) >= 0)
            continue;
        if (defs->faction_count > DEFS_MAX_FACTIONS)
            report_error(load->loader->report, entry->key_where,
                         "a world may have at most %d factions", DEFS_MAX_FACTIONS);
        else
            defs->faction_names[defs->faction_count++] = entry->key;
    }
}

static void relate_factions(WorldLoad *load, const Doc *table, uint8_t *relations) {
    DOC_EACH(entry, table) {
        Stance stance = {0};
        keys_read(load->loader, entry, faction_keys, "a faction", &stance);
        uint32_t observer = (uint32_t)find_faction(load, entry->key, entry->key_where);
        for (size_t relation = 0; observer && relation < COUNT_OF(RELATIONS); relation++) {
            DOC_EACH(word, stance.with[relation]) {
                uint32_t subject = (uint32_t)find_faction(load, word->text, word->where);
                if (subject)
                    relations[observer * load->defs->faction_count + subject] = (uint8_t)relation;
            }
        }
    }
}

void names_load_factions(WorldLoad *load) {
    Defs *defs = load->defs;
    const BundleFile *file = bundle_get(load->loader->bundle, "builtin/factions.yaml", NULL);
    const Doc *standard = file ? loader_yaml(load->loader, file) : NULL;
    const Doc *tables[] = {doc_is(standard, DOC_MAP) ? standard : NULL,
                           load_part(load->world, "factions", DOC_MAP)};
    defs->faction_names = ARENA_NEW(&defs->arena, const char *, DEFS_MAX_FACTIONS + 1);
    defs->faction_names[defs->faction_count++] = "";
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        declare_factions(load, tables[i]);
    uint8_t *relations =
        ARENA_NEW(&defs->arena, uint8_t, defs->faction_count * defs->faction_count);
    for (uint32_t i = 1; i < defs->faction_count; i++)
        relations[i * defs->faction_count + i] = RELATION_FRIEND;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        relate_factions(load, tables[i], relations);
    defs->relations = relations;
}

// The spelling that an aspect already has, if it has one.
static Name intern_aspect(Defs *defs, const Kind *until, const char *text) {
    if (strcmp(text, until->text) == 0)
        return until->name;
    for (const Kind *other = defs->kinds; other != until; other++)
        for (uint32_t i = 0; i < other->aspect_count; i++)
            if (text_same(defs_text(defs, other->aspects[i]), text))
                return other->aspects[i];
    const Kind *kind = defs_kind(defs, text, NULL);
    return kind ? kind->name : names_intern(defs->names, text);
}

void names_load_aspects(WorldLoad *load, Kind *kind, const Doc *doc) {
    const Doc *words = load_part(doc, "aspects", DOC_LIST), *faction = doc_get(doc, "faction");
    Name *aspects = ARENA_NEW(&load->defs->arena, Name, words ? words->count : 0);
    kind->aspects = aspects;
    DOC_EACH(word, words) {
        Name aspect = word->text ? intern_aspect(load->defs, kind, word->text) : NAME_NONE;
        if (aspect && !defs_has_aspect(load->defs, NULL, kind, 0, aspect))
            aspects[kind->aspect_count++] = aspect;
    }
    if (faction && faction->text)
        kind->faction = (uint8_t)find_faction(load, faction->text, faction->where);
}

static void add_all(Doc *list, const char *const *names, size_t count) {
    for (size_t i = 0; i < count && names[i]; i++)
        doc_add_text(list, NULL, names[i]);
}

static void add_keys(Doc *list, const Doc *map) {
    DOC_EACH(entry, map)
        doc_add_text(list, NULL, entry->key);
}

static void add_aspects(const Defs *defs, Doc *names) {
    add_all(names, RELATIONS, COUNT_OF(RELATIONS));
    add_all(names, defs->tag_names, defs->tag_count);
    for (uint32_t i = 0; i < defs->kind_count; i++)
        for (uint32_t j = 0; j < defs->kinds[i].aspect_count; j++)
            doc_add_text(names, NULL, defs_text(defs, defs->kinds[i].aspects[j]));
}

// A place's type is not checked, since a kind must work in levels that have none of that type.
static bool core_symbols(WorldLoad *load, const Kind *kind, const char *sort, Doc *names) {
    const Defs *defs = load->defs;
    if (strchr(sort, '|')) {
        for (const char *word = sort; *word; word += *word == '|') {
            doc_add_printf(names, NULL, "%.*s", (int)strcspn(word, "|"), word);
            word += strcspn(word, "|");
        }
    } else if (strcmp(sort, "aspect") == 0) {
        add_aspects(defs, names);
    } else if (strcmp(sort, "tag") == 0) {
        add_all(names, defs->tag_names, defs->tag_count);
    } else if (strcmp(sort, "kind") == 0) {
        add_all(names, defs->kind_names, defs->kind_count);
    } else if (strcmp(sort, "gait") == 0) {
        add_all(names, (const char *[]){"sneak", "walk", "run"}, GAIT_COUNT);
    } else if (strcmp(sort, "sense") == 0) {
        add_all(names, sense_type_names, SIZE_MAX);
        DOC_EACH(other, load->loader->kinds)
            add_keys(names, load_part(other, "senses", DOC_MAP));
    } else if (strcmp(sort, "ability") == 0) {
        add_keys(names, load_part(load->kind_docs[kind->index], "abilities", DOC_MAP));
    } else if (strcmp(sort, "route") == 0) {
        add_all(names, defs->route_names, defs->routes.count);
    } else if (strcmp(sort, "zone") == 0) {
        for (size_t i = 0; i < defs->zones.count; i++)
            doc_add_text(names, NULL, defs_text(defs, defs->zones.items[i].name));
    } else if (strcmp(sort, "place") == 0) {
        for (size_t i = 0; i < defs->places.count; i++)
            doc_add_text(names, NULL, defs_text(defs, defs->places.items[i].name));
    } else {
        return false;
    }
    return true;
}

static const char *find_symbol(Scope *scope, const char *sort, const char *text, Where where,
                               bool *for_any_kind) {
    WorldLoad *load = scope->context;
    if (strcmp(sort, "message") == 0)
        mentions_add(load->mentions, (Mention){MENTION_SENT, NULL, text});
    const Kind *kind = defs_kind(load->defs, scope->kind, NULL);
    Arena arena = {0};
    Doc *names = doc_new(&arena, DOC_LIST);
    bool claimed = core_symbols(load, kind, sort, names);
    *for_any_kind = claimed && strcmp(sort, "ability") != 0;
    for (int i = 0; i < feature_count; i++) {
        if (load_section(i)->symbols && load_section(i)->symbols(load, kind, sort, names)) {
            claimed = true;
            *for_any_kind = false;
        }
    }
    const char **all = ARENA_NEW(&arena, const char *, names->count), *proper = text;
    size_t count = 0;
    DOC_EACH(name, names)
        all[count++] = name->text;
    Error error;
    int index =
        claimed ? defs_pick(all, count, text, strchr(sort, '|') ? "word" : sort, &error) : 0;
    if (index < 0)
        report_error(scope->report, where, "%s%s%s", error.message,
                     strchr(sort, '|') ? " It may be " : "", strchr(sort, '|') ? sort : "");
    if (claimed)
        proper = index < 0 ? NULL : arena_text(load->loader->scratch, all[index]);
    arena_free(&arena);
    return proper;
}

// A world's aspects and senses grow with its kinds, so listing them for each use would be
// quadratic.
const char *names_check_symbol(Scope *scope, const char *sort, const char *text, Where where) {
    WorldLoad *load = scope->context;
    Arena *scratch = load->loader->scratch;
    char key[256] = "";
    size_t before = strlen(sort), after = strlen(text);
    if (before + after + 2 <= sizeof key) {
        memcpy(key, sort, before + 1);
        key[before] = ' ';
        memcpy(key + before + 1, text, after + 1);
    }
    Name known = names_find(load->checked, key);
    if (known)
        return load->spellings.items[known - 1];
    bool for_any_kind;
    const char *proper = find_symbol(scope, sort, text, where, &for_any_kind);
    if (proper && for_any_kind && *key) {
        names_intern(load->checked, key);
        LIST_PUSH_IN(scratch, load->spellings, proper);
    }
    return proper;
}

const Kind *load_kind_named(WorldLoad *load, const Doc *name) {
    Error error;
    const Kind *kind = defs_kind(load->defs, name && name->text ? name->text : "", &error);
    if (!kind && name)
        report_error(load->loader->report, name->where, "%s", error.message);
    return kind;
}
