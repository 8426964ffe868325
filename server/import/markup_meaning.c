// From a class, a node's name or a legend's entry to what it stands for.
#include "base/text.h"
#include "import/markup.h"

#include <string.h>

static const struct {
    const char *word;
    Role role;
    const char *means;
} usual_words[] = {
    {"ignore", ROLE_IGNORE},
    {"route", ROLE_ROUTE},
    {"patrol", ROLE_ROUTE},
    {"patrol_route", ROLE_ROUTE},
    {"zone", ROLE_ZONE},
    {"jump", ROLE_LINK, "jump"},
    {"drop", ROLE_LINK, "drop"},
    {"vault", ROLE_LINK, "vault"},
    {"ladder", ROLE_LINK, "ladder"},
    {"lift", ROLE_LINK, "lift"},

    {"cover", ROLE_PLACE, "cover"},
    {"hiding", ROLE_SPAWN, "locker"},
    {"hiding_place", ROLE_SPAWN, "locker"},
    {"lamp", ROLE_SPAWN, "light"},
};

// "Low Cover" is low_cover.
static char *plain_word(Arena *arena, const char *text) {
    char *word = arena_text(arena, text + strspn(text, " "));
    for (size_t end = strlen(word); end && word[end - 1] == ' ';)
        word[--end] = 0;
    for (char *at = word; *at; at++) {
        if (*at == ' ' || *at == '-')
            *at = '_';
        else if (*at >= 'A' && *at <= 'Z')
            *at += 'a' - 'A';
    }
    return word;
}

// The kind's own spelling, or NULL. A level read without its world knows the built-in kinds.
static const char *kind_named(LevelJob *job, const char *word) {
    Loader *loader = job->loader;
    DOC_EACH(kind, loader->kinds) {
        if (text_same(kind->key, word) && !doc_bool(doc_get(kind, "abstract"), false))
            return kind->key;
    }
    if (loader->kinds || strpbrk(word, "./\\"))
        return NULL;
    const char *file = arena_printf(loader->scratch, "builtin/kinds/%s.yaml", word);
    return bundle_get(loader->bundle, file, NULL) ? word : NULL;
}

static Meaning usual_meaning(LevelJob *job, const char *text) {
    const char *word = plain_word(job->loader->scratch, text);
    if (terrain_named(word) < TERRAINS)
        return (Meaning){ROLE_TERRAIN, .terrain = terrain_named(word)};
    const char *kind = kind_named(job, word);
    kind = kind ? kind : kind_named(job, text);
    if (kind)
        return (Meaning){ROLE_SPAWN, kind};
    for (size_t i = 0; i < COUNT_OF(usual_words); i++)
        if (!strcmp(word, usual_words[i].word))
            return (Meaning){usual_words[i].role, usual_words[i].means};
    if (!strncmp(word, "place_", 6) && word[6])
        return (Meaning){ROLE_PLACE, word + 6};
    kind = strncmp(word, "spawn_", 6) ? NULL : kind_named(job, word + 6);
    return (Meaning){kind ? ROLE_SPAWN : ROLE_NONE, kind};
}

static Meaning map_meaning(LevelJob *job, const Doc *entry) {
    static const struct {
        const char *key;
        Role role;
    } heads[] = {{"kind", ROLE_SPAWN},
                 {"place", ROLE_PLACE},
                 {"route", ROLE_ROUTE},
                 {"zone", ROLE_ZONE},
                 {"link", ROLE_LINK}};
    Report *report = job->loader->report;
    const Doc *terrain = doc_get(entry, "terrain");
    Meaning meaning = {ROLE_TERRAIN, NULL, terrain_named(doc_text(terrain, "floor")), entry};
    if (meaning.terrain == TERRAINS || (terrain && !doc_is(terrain, DOC_TEXT))) {
        report_error(report, terrain->where, "`terrain` is floor, wall, glass, low_cover or dark");
        return (Meaning){ROLE_IGNORE};
    }
    const Doc *light = doc_get(entry, "light");
    if (light && !(doc_is_number(light) && light->number >= 0 && light->number <= 1))
        report_error(report, light->where, "`light` must be a number from 0 to 1");
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        const Doc *head = doc_get(entry, heads[i].key);
        if (!head)
            continue;
        if (!doc_is(head, DOC_TEXT)) {
            report_error(report, head->where, "`%s` must be a name", heads[i].key);
            return (Meaning){ROLE_IGNORE};
        }
        meaning.role = heads[i].role;
        meaning.word = head->text;
        return meaning;
    }
    if (!terrain && !light && !doc_is(doc_get(entry, "surface"), DOC_TEXT))
        report_error(report, entry->where,
                     "this needs one of `kind`, `place`, `route`, `zone`, `link`, `terrain`, "
                     "`surface` or `light`");
    return meaning;
}

Meaning markup_entry(LevelJob *job, const Doc *entry) {
    if (doc_is(entry, DOC_MAP))
        return map_meaning(job, entry);
    if (!doc_is(entry, DOC_TEXT)) {
        report_error(job->loader->report, entry->where, "expected a word or a map, not %s",
                     doc_type_name(entry));
        return (Meaning){ROLE_IGNORE};
    }
    Meaning meaning = usual_meaning(job, entry->text);
    if (meaning.role != ROLE_NONE)
        return meaning;
    if (!job->loader->kinds)
        return (Meaning){ROLE_SPAWN, entry->text};
    Spelling spelling = {entry->text};
    DOC_EACH(kind, job->loader->kinds)
        spelling_offer(&spelling, kind->key);
    for (size_t i = 0; i < COUNT_OF(usual_words); i++)
        spelling_offer(&spelling, usual_words[i].word);
    for (int i = 0; i < TERRAINS; i++)
        spelling_offer(&spelling, terrain_names[i]);
    report_error(job->loader->report, entry->where, "'%s' is no kind or terrain%s", entry->text,
                 spelling_hint(&spelling));
    return (Meaning){ROLE_IGNORE};
}

Meaning markup_class(LevelJob *job, const char *class_name, const Doc *properties) {
    const Doc *entry = *class_name ? doc_get(job->settings.objects, class_name) : NULL;
    if (entry)
        return markup_entry(job, entry);
    const char *kind = doc_text(doc_get(properties, "kind"), "");
    kind = *kind ? kind_named(job, plain_word(job->loader->scratch, kind)) : NULL;
    if (kind)
        return (Meaning){ROLE_SPAWN, kind};
    return *class_name ? usual_meaning(job, class_name) : (Meaning){ROLE_NONE};
}

bool markup_is_solid(const LevelJob *job, const char *kind) {
    if (job->loader->kinds)
        return doc_get(doc_get(job->loader->kinds, kind), "obstacle");
    return !strcmp(kind, "door") || !strcmp(kind, "window") || !strcmp(kind, "crate");
}

float markup_turn_deg(const LevelJob *job, const Meaning *meaning, const Doc *properties,
                      float rotation_deg) {
    if (meaning->role != ROLE_SPAWN || !markup_is_solid(job, meaning->word) ||
        doc_get(properties, "count"))
        return askew_deg(rotation_deg);
    const Doc *facing = doc_get(properties, "facing");
    double given =
        doc_is(facing, DOC_TEXT) ? strtod(facing->text, NULL) : doc_number(facing, rotation_deg);
    const Doc *obstacle = doc_get(doc_get(job->loader->kinds, meaning->word), "obstacle");
    return box_turn_deg(doc_bool(doc_get(obstacle, "turns"), false),
                        fabs(given) < 1e6 ? (float)given : 0);
}
