#include "load/world/paths.h"

#include "base/text.h"
#include "load/world/parts.h"
#include "load/yaml.h"

#include <string.h>

typedef struct {
    Loader *loader;
    const Doc *setting;
    const char *rest;   // of the path
    Doc *at;            // the map or list that has been reached
    const Doc *implied; // the same place among the values that every kind has
    const Key *keys;    // those that the maps here may have, if that is known
    bool named;         // the keys here are the designer's own
} Walk;

const char *path_within_kinds(const char *path) {
    char first[sizeof "kinds."] = "";
    memcpy(first, path, strnlen(path, sizeof first - 1));
    return text_same(first, "kinds.") ? path + strlen(first) : NULL;
}

// A name may itself hold dots, so the longest key that the path begins with is taken.
static const char *take_step(Walk *walk) {
    Arena *arena = walk->loader->arena;
    size_t length = strcspn(walk->rest, "."), left = strlen(walk->rest);
    DOC_EACH(entry, doc_is(walk->at, DOC_MAP) ? walk->at : NULL) {
        size_t own = strlen(entry->key);
        if (own > length && own <= left && (own == left || walk->rest[own] == '.') &&
            text_same(entry->key, arena_copy(walk->loader->scratch, walk->rest, own)))
            length = own;
    }
    const char *step = arena_copy(arena, walk->rest, length);
    walk->rest += length + (length < left);
    return step;
}

// By its `name`, by its `kind` if it alone has that, or by its index from 0.
static Doc *list_entry(Walk *walk, const char *step) {
    static const char *const keys[] = {"name", "kind"};
    Spelling spelling = {.typed = step};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Doc *found = NULL;
        int matches = 0;
        for (Doc *entry = walk->at->first; entry; entry = entry->next) {
            const char *word = doc_text(doc_get(entry, keys[i]), "");
            spelling_offer(&spelling, word);
            if (text_same(word, step) && !matches++)
                found = entry;
        }
        if (matches > 1)
            report_error(walk->loader->report, walk->setting->key_where,
                         "%d entries have the %s '%s'; give one's name, or its index from 0",
                         matches, keys[i], step);
        if (found)
            return matches == 1 ? found : NULL;
    }
    const Doc *entry =
        step[strspn(step, "0123456789")] ? NULL : doc_at(walk->at, strtoul(step, NULL, 10));
    if (!entry)
        report_error(walk->loader->report, walk->setting->key_where,
                     "none of the %u entries of '%s' has the name, kind or index '%s'%s",
                     walk->at->count, walk->at->key ? walk->at->key : "the list", step,
                     spelling_hint(&spelling));
    return (Doc *)entry;
}

static Doc *refuse_name(Walk *walk, const char *step) {
    Spelling spelling = {.typed = step};
    const char *all = "";
    DOC_EACH(entry, walk->at) {
        spelling_offer(&spelling, entry->key);
        if (strlen(all) < 200)
            all = arena_printf(walk->loader->scratch, "%s%s%s", all, *all ? ", " : "; it has ",
                               entry->key);
    }
    const char *hint = spelling_hint(&spelling);
    report_error(walk->loader->report, walk->setting->key_where, "there is no '%s' in '%s'%s", step,
                 walk->at->key, *hint ? hint : all);
    return NULL;
}

static Doc *map_entry(Walk *walk, const char *step) {
    Doc *entry = (Doc *)doc_get(walk->at, step);
    walk->implied = doc_get(walk->implied, step);
    if (entry)
        return entry;
    if (walk->named && !walk->implied)
        return refuse_name(walk, step);
    doc_remove(walk->at, step); // it may be there as nil
    entry = doc_add_map(walk->at, step);
    entry->where = entry->key_where = walk->setting->key_where;
    return entry;
}

static void follow_keys(Walk *walk, const char *step) {
    if (walk->named) {
        walk->named = false;
        return;
    }
    const Key *key = walk->keys;
    while (key && key->name && !text_same(key->name, step))
        key++;
    // The names under a spawn's `set` are checked against its kind.
    walk->named = key && key->name && key->type == KEY_NAMED && strcmp(key->name, "set") != 0;
    walk->keys = key ? key->keys : NULL;
}

// In place, since the order of a map's entries can matter.
static void put(Walk *walk, Doc *entry) {
    if (walk->setting->type == DOC_NIL && entry->key) {
        doc_remove(walk->at, entry->key);
        return;
    }
    Doc value = *inherit_merge(walk->loader->arena, entry, walk->setting);
    if (doc_is_number(entry) && value.type == DOC_TEXT) // a number in quotes is still one
        yaml_type_scalar(&value);
    value.key = entry->key;
    value.key_where = entry->key_where;
    value.next = entry->next;
    *entry = value;
}

void path_set(Loader *loader, Doc *root, const Doc *implied, bool of_kind, const char *path,
              const Doc *setting) {
    Walk walk = {loader, setting, path, root, implied, load_all_keys(loader->scratch, of_kind)};
    for (int depth = 0; depth < DOC_MAX_DEPTH / 2; depth++) {
        const char *step = take_step(&walk);
        if (!*step || (walk.at == root && (text_same(step, "extends") || text_same(step, "set") ||
                                           text_same(step, "abstract"))))
            break;
        bool in_list = walk.at->type == DOC_LIST;
        Doc *entry = in_list ? list_entry(&walk, step) : map_entry(&walk, step);
        if (entry && !*walk.rest)
            put(&walk, entry);
        if (!entry || !*walk.rest)
            return;
        if (entry->type != DOC_MAP && entry->type != DOC_LIST) {
            report_error(loader->report, setting->key_where,
                         "'%s' is %s, so it has no '%s'; set the whole of it", step,
                         doc_type_name(entry), walk.rest);
            return;
        }
        if (!in_list)
            follow_keys(&walk, step);
        walk.at = entry;
    }
    report_error(loader->report, setting->key_where, "'%s' is not a path that can be set",
                 setting->key);
}
