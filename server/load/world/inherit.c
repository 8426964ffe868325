// Finds the kinds, and works out what each has after `extends`. The standard kinds come first, then
// the files under kinds/, then the world's own `kinds`; a later one of a name replaces an earlier
// one, which it can extend by that same name.
#include "base/text.h"
#include "load/world/parts.h"
#include "load/world/paths.h"

#include <string.h>

enum { MAX_ANCESTRY = 32, MAX_KIND_NAME = 63, MAX_MERGED_VALUES = 2000000 };
static const char STANDARD_FOLDER[] = "builtin/kinds/";

typedef struct KindSource KindSource;
struct KindSource {
    const char *name;
    const Doc *doc;
    Where where;
    KindSource *replaces;
    LIST(const Doc *) settings; // entries of `set` whose paths lead into it
    bool resolving;
    int generations; // of ancestors
    Doc *resolved;
};

typedef struct {
    Loader *loader;
    LIST(KindSource *) sources; // the latest of each name
    size_t values;
    bool overflowed; // there are too many, so none is compiled
    Doc *base;       // what lies under every kind
} KindSources;

// Only the value itself is copied. What it holds is shared with every kind that inherits it.
static Doc *share(Arena *arena, const Doc *doc) {
    return memcpy(doc_new(arena, doc->type), doc, sizeof *doc);
}

Doc *inherit_merge(Arena *arena, const Doc *under, const Doc *over) {
    if (!doc_is(over, DOC_MAP))
        return share(arena, over);
    Doc *merged = doc_new(arena, DOC_MAP);
    merged->where = over->where;
    merged->key_where = over->key_where;
    if (!doc_is(under, DOC_MAP))
        under = NULL;
    // An entry keeps its ancestor's place, since the order of rules and states matters.
    DOC_EACH(old, under) {
        const Doc *given = NULL;
        DOC_EACH(entry, over)
            given = text_same(entry->key, old->key) && (!given || strcmp(entry->key, old->key) == 0)
                        ? entry
                        : given;
        if (!given)
            doc_add(merged, old->key, share(arena, old));
        else if (given->type != DOC_NIL)
            doc_add(merged, old->key, inherit_merge(arena, old, given));
    }
    DOC_EACH(entry, over) {
        bool inherited = false;
        DOC_EACH(old, under)
            inherited |= text_same(entry->key, old->key);
        if (!inherited)
            doc_add(merged, entry->key, share(arena, entry));
    }
    return merged;
}

static void add_words(Doc *list, const Doc *words) {
    if (words && words->text)
        doc_add_copy(list, NULL, words);
    DOC_EACH(word, doc_is(words, DOC_LIST) ? words : NULL) {
        bool known = false;
        DOC_EACH(old, list)
            known |= old->text && word->text && text_same(old->text, word->text);
        if (!known)
            doc_add_copy(list, NULL, word);
    }
}

// As inherit_merge, but aspects and tags add up.
static Doc *merge_kinds(Arena *arena, const Doc *under, const Doc *over) {
    static const char *const sums[] = {"aspects", "tags"};
    Doc *merged = inherit_merge(arena, under, over);
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        if (doc_is(doc_get(over, sums[i]), DOC_MAP))
            continue; // an error, to be reported
        doc_remove(merged, sums[i]);
        Doc *list = doc_add_list(merged, sums[i]);
        add_words(list, doc_get(under, sums[i]));
        add_words(list, doc_get(over, sums[i]));
    }
    return merged;
}

static KindSource **find_source(KindSources *family, const char *name) {
    for (size_t i = 0; i < family->sources.count; i++)
        if (text_same(family->sources.items[i]->name, name))
            return &family->sources.items[i];
    return NULL;
}

static void add_source(KindSources *family, const char *name, const Doc *doc, Where where) {
    Loader *loader = family->loader;
    if (family->overflowed)
        return;
    family->overflowed = family->sources.count >= DEFS_MAX_KINDS && !find_source(family, name);
    if (!*name || strlen(name) > MAX_KIND_NAME || family->overflowed) {
        report_error(loader->report, where,
                     "a world may have %d kinds, with names of 1 to %d bytes", DEFS_MAX_KINDS,
                     MAX_KIND_NAME);
        return;
    }
    if (doc->type != DOC_MAP && doc->type != DOC_NIL)
        report_error(loader->report, doc->where,
                     "the kind '%s' must be a map of keys and values, not %s", name,
                     doc_type_name(doc));
    KindSource *source = ARENA_NEW(loader->scratch, KindSource, 1),
               **earlier = find_source(family, name);
    *source = (KindSource){name, doc->type == DOC_MAP ? doc : doc_new(loader->arena, DOC_MAP),
                           where, earlier ? *earlier : NULL};
    load_check_keys(loader, source->doc, true,
                    arena_printf(loader->scratch, "the kind '%s'", name));
    if (earlier)
        *earlier = source;
    else
        LIST_PUSH_IN(loader->scratch, family->sources, source);
}

static int by_file_name(const void *a, const void *b) {
    return strcmp((*(const BundleFile *const *)a)->name, (*(const BundleFile *const *)b)->name);
}

static void add_folder(KindSources *family, const char *folder) {
    Loader *loader = family->loader;
    Error error;
    if (!bundle_fetch_all(loader->bundle, folder, ".yaml", &error) ||
        !bundle_fetch_all(loader->bundle, folder, ".yml", &error))
        report_add(loader->report, &error);
    LIST(const BundleFile *) files = {0};
    for (size_t i = 0; i < bundle_count(loader->bundle); i++) {
        const BundleFile *file = bundle_file(loader->bundle, i);
        if (strncmp(file->name, folder, strlen(folder)) == 0 &&
            (text_ends_with(file->name, ".yaml") || text_ends_with(file->name, ".yml")))
            LIST_PUSH_IN(loader->scratch, files, file);
    }
    if (files.count)
        qsort(files.items, files.count, sizeof(const BundleFile *), by_file_name);
    for (size_t i = 0; i < files.count; i++) {
        const char *stem = strrchr(files.items[i]->name, '/') + 1;
        const Doc *doc = loader_yaml(loader, files.items[i]);
        // An editor's failed save leaves an empty file, which would replace a standard kind with
        // one that does nothing.
        if (doc && doc->type == DOC_NIL)
            report_error(loader->report, (Where){doc->where.file, 1, 1},
                         "this kind's file is empty; write {} for a kind that has no parts");
        if (doc)
            add_source(family, arena_copy(loader->arena, stem, (size_t)(strrchr(stem, '.') - stem)),
                       doc, (Where){doc->where.file, 1, 1});
    }
}

static size_t count_values(const Doc *doc) {
    size_t count = 1;
    DOC_EACH(item, doc)
        count += count_values(item);
    return count;
}

static KindSource *find_parent(KindSources *family, const KindSource *child, const Doc *word) {
    Spelling spelling = {.typed = word->text ? word->text : ""};
    KindSource **found = find_source(family, spelling.typed);
    KindSource *parent = text_same(child->name, spelling.typed) ? child->replaces
                         : found                                ? *found
                                                                : NULL;
    if (parent)
        return parent;
    for (size_t i = 0; i < family->sources.count; i++)
        if (family->sources.items[i] != child)
            spelling_offer(&spelling, family->sources.items[i]->name);
    if (found)
        report_error(family->loader->report, word->where, "'%s' extends itself", child->name);
    else
        report_error(family->loader->report, word->where, "unknown kind '%.80s'%s", spelling.typed,
                     spelling_hint(&spelling));
    return NULL;
}

static bool is_standard(const char *place) {
    return strncmp(place, STANDARD_FOLDER, strlen(STANDARD_FOLDER)) == 0;
}

static void note_replacement(Loader *loader, const KindSource *child, const KindSource *parent) {
    if (!parent || !parent->replaces || !is_standard(child->where.file))
        return;
    Doc *words = doc_new(loader->scratch, DOC_LIST);
    add_words(words, doc_get(parent->doc, "extends"));
    DOC_EACH(word, words)
        if (word->text && text_same(word->text, parent->name))
            return;
    error_at(&loader->replaced, parent->where,
             "this replaces the standard '%s', which '%s' extends; give it `extends: %s` to change "
             "that kind instead, or another name",
             parent->name, child->name, parent->name);
}

void inherit_blame(Loader *loader) {
    bool failed = false;
    for (size_t i = 0; i < loader->report->count; i++)
        failed |= is_standard(loader->report->notes[i].text.message);
    if (failed && loader->report->errors && *loader->replaced.message)
        report_add(loader->report, &loader->replaced);
}

static void apply_settings(KindSources *family, const KindSource *source, Doc *kind) {
    for (size_t i = 0; i < source->settings.count; i++) {
        const Doc *setting = source->settings.items[i];
        path_set(family->loader, kind, family->base, true,
                 path_within_kinds(setting->key) + strlen(source->name) + 1, setting);
    }
    if (source->settings.count)
        load_check_keys(family->loader, kind, true,
                        arena_printf(family->loader->scratch, "the kind '%s'", source->name));
}

static const Doc *resolve(KindSources *family, KindSource *source, int depth) {
    Loader *loader = family->loader;
    if (source->resolved)
        return source->resolved;
    source->resolving = true;
    Doc *parents = doc_new(loader->scratch, DOC_LIST), *merged = doc_new(loader->arena, DOC_MAP);
    add_words(parents, doc_get(source->doc, "extends"));
    DOC_EACH(word, parents) {
        KindSource *parent = find_parent(family, source, word);
        note_replacement(loader, source, parent);
        if (!parent || family->values > MAX_MERGED_VALUES)
            continue;
        const Doc *inherited =
            parent->resolving || depth >= MAX_ANCESTRY ? NULL : resolve(family, parent, depth + 1);
        // A session's world was accepted when it was recorded, and must open as it did then.
        if (!inherited ||
            (parent->generations == MAX_ANCESTRY && !bundle_is_sealed(loader->bundle)))
            report_error(loader->report, word->where, "'%s' extends '%s', which %s", source->name,
                         parent->name,
                         parent->resolving ? "leads back to it" : "has too many ancestors");
        if (parent->generations >= source->generations)
            source->generations = parent->generations + 1;
        if (inherited)
            family->values += count_values(merged = merge_kinds(loader->arena, merged, inherited));
    }
    if (family->values > MAX_MERGED_VALUES)
        report_error(loader->report, (Where){bundle_main(loader->bundle), 1, 1},
                     "the kinds hold more than %d values after `extends`", MAX_MERGED_VALUES);
    merged = merge_kinds(loader->arena, merged, source->doc);
    doc_remove(merged, "extends");
    doc_remove(merged, "abstract");
    apply_settings(family, source, merged);
    Doc *aspects = (Doc *)doc_get(merged, "aspects");
    if (doc_is(aspects, DOC_LIST))
        doc_add_text(aspects, NULL, source->name)->where = source->where;
    merged->where = source->where;
    source->resolving = false;
    return source->resolved = merged;
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(KindSource *const *)a)->name, (*(KindSource *const *)b)->name);
}

static bool is_abstract(const KindSource *source) {
    return doc_bool(doc_get(source->doc, "abstract"), false);
}

// A session from before a mix-in existed has no copy of it, and takes this release's. That is not
// added to the bundle, whose hash is how the session's snapshots know their world.
static void add_missing_mix_ins(KindSources *family) {
    for (int i = 0; i < feature_count; i++) {
        const char *name = load_section(i)->standard.mix_in;
        if (!name || find_source(family, name))
            continue;
        BundleFile file = {arena_printf(family->loader->arena, "%s%s.yaml", STANDARD_FOLDER, name)};
        file.bytes = bundle_builtin_bytes(file.name);
        add_source(family, name, loader_yaml(family->loader, &file), (Where){file.name, 1, 1});
    }
}

static const Doc *with_mix_ins(KindSources *family, const Doc *kind) {
    for (int i = 0; i < feature_count; i++) {
        const char *key = load_section(i)->standard.key, *name = load_section(i)->standard.mix_in;
        KindSource **mix_in =
            name && (!key || doc_get(kind, key)) ? find_source(family, name) : NULL;
        if (mix_in)
            kind = inherit_merge(family->loader->arena, resolve(family, *mix_in, 0), kind);
    }
    return kind;
}

// In a world that extends another, a kind that says nothing of `extends` changes the one of its
// name.
static void add_change(KindSources *family, const char *name, const Doc *doc, Where where) {
    KindSource **earlier = find_source(family, name);
    if (earlier && !doc_get(doc, "extends") && (doc->type == DOC_MAP || doc->type == DOC_NIL)) {
        Doc *change = doc_copy(family->loader->arena, doc);
        change->type = DOC_MAP;
        doc_add_text(change, "extends", name)->where = where;
        if (is_abstract(*earlier) && !doc_get(doc, "abstract"))
            doc_add_bool(change, "abstract", true);
        doc = change;
    }
    add_source(family, name, doc, where);
}

static void add_setting(KindSources *family, const Doc *setting) {
    Loader *loader = family->loader;
    const char *path = path_within_kinds(setting->key);
    if (!path)
        return;
    Spelling spelling = {.typed = arena_copy(loader->arena, path, strcspn(path, "."))};
    KindSource **source = find_source(family, spelling.typed);
    for (size_t i = 0; !source && i < family->sources.count; i++)
        spelling_offer(&spelling, family->sources.items[i]->name);
    if (!strchr(path, '.'))
        add_change(family, path, setting, setting->key_where);
    else if (source)
        LIST_PUSH_IN(loader->scratch, (*source)->settings, setting);
    else
        report_error(loader->report, setting->key_where, "unknown kind '%.80s'%s", spelling.typed,
                     spelling_hint(&spelling));
}

static const char *kinds_folder(Loader *loader, const Doc *layer) {
    return arena_printf(loader->scratch, "%s/",
                        bundle_resolve(loader->scratch, layer->where.file, "kinds"));
}

static void add_layer(KindSources *family, const Doc *layer) {
    Loader *loader = family->loader;
    // Worlds in one folder share its kinds/, which is read with the first of them.
    const Doc *first = loader->layers->first;
    while (layer->where.file &&
           strcmp(kinds_folder(loader, first), kinds_folder(loader, layer)) != 0)
        first = first->next;
    if (first == layer)
        add_folder(family, kinds_folder(loader, layer));
    DOC_EACH(entry, load_part(layer, "kinds", DOC_MAP))
        (doc_get(layer, "extends") ? add_change : add_source)(family, entry->key, entry,
                                                              entry->key_where);
    DOC_EACH(setting, load_part(layer, "set", DOC_MAP))
        add_setting(family, setting);
}

Doc *inherit_kinds(Loader *loader) {
    KindSources family = {.loader = loader};
    add_folder(&family, STANDARD_FOLDER);
    add_missing_mix_ins(&family);
    DOC_EACH(layer, loader->layers)
        add_layer(&family, layer);
    if (family.sources.count)
        qsort(family.sources.items, family.sources.count, sizeof(KindSource *), by_name);

    if (family.overflowed)
        return NULL;

    // Under every kind: the parameters that the engine reads.
    Doc *kinds = doc_new(loader->arena, DOC_MAP), *base = doc_new(loader->arena, DOC_MAP),
        *scales = doc_add_map(base, "params");
    doc_add_int(scales, "speed_scale", 1);
    doc_add_int(scales, "sense_scale", 1);
    doc_add_int(scales, "damage_scale", 1);
    doc_add_int(scales, "damage_dealt_scale", 1);
    family.base = base;
    for (size_t i = 0; i < family.sources.count; i++) {
        KindSource *source = family.sources.items[i];
        const Doc *resolved = resolve(&family, source, 0);
        if (!is_abstract(source))
            doc_add(kinds, source->name,
                    inherit_merge(loader->arena, base, with_mix_ins(&family, resolved)));
    }
    return kinds;
}
