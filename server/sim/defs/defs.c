#include "sim/defs/defs.h"

#include "base/text.h"

#include <string.h>

const Defs *defs_retain(const Defs *defs) {
    atomic_fetch_add(&((Defs *)defs)->holders, 1);
    return defs;
}

void defs_release(const Defs *defs) {
    Defs *owned = (Defs *)defs;
    if (!owned || atomic_fetch_sub(&owned->holders, 1) > 1)
        return;
    if (owned->level)
        level_free(owned->level);
    names_free(owned->names);
    arena_free(&owned->arena);
    free(owned);
}

const char *defs_level_file(const Defs *defs) {
    return defs->level_file;
}

const char *defs_name(const Defs *defs) {
    return defs->name;
}

int defs_rate(const Defs *defs) {
    return defs->rate;
}

int defs_pick(const char *const *names, size_t count, const char *text, const char *what,
              Error *error) {
    int other_case = -1;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(names[i], text) == 0)
            return (int)i;
        if (other_case < 0 && text_same(names[i], text))
            other_case = (int)i;
    }
    if (other_case >= 0 || !error)
        return other_case;
    Spelling spelling = {.typed = text};
    for (size_t i = 0; i < count; i++)
        spelling_offer(&spelling, names[i]);
    error_set(error, "unknown %s '%.80s'%s", what, text, spelling_hint(&spelling));
    return -1;
}

static int compare_name(const void *text, const void *name) {
    return strcmp(text, *(const char *const *)name);
}

const Kind *defs_kind(const Defs *defs, const char *text, Error *error) {
    const char **exact = defs->kind_count ? bsearch(text, defs->kind_names, defs->kind_count,
                                                    sizeof *exact, compare_name)
                                          : NULL;
    if (exact)
        return &defs->kinds[exact - defs->kind_names];
    int index = defs_pick(defs->kind_names, defs->kind_count, text, "kind", error);
    return index < 0 ? NULL : &defs->kinds[index];
}

Tags defs_tag_named(const Defs *defs, const char *text, Error *error) {
    int index = defs_pick(defs->tag_names, defs->tag_count, text, "tag", error);
    return index < 0 ? 0 : (Tags)1 << index;
}

uint16_t defs_route_named(const Defs *defs, const char *text, Error *error) {
    return (uint16_t)(defs_pick(defs->route_names, defs->routes.count, text, "route", error) + 1);
}

bool defs_has_aspect(const Defs *defs, const Kind *observer, const Kind *subject, Tags tags,
                     Name aspect) {
    if (aspect >= WORD_neutral && aspect <= WORD_prey)
        return observer && (Name)defs_relation(defs, observer, subject) == aspect - WORD_neutral;
    if (defs_tag(defs, aspect) & tags)
        return true;
    for (uint32_t i = 0; i < subject->aspect_count; i++)
        if (subject->aspects[i] == aspect)
            return true;
    return false;
}

Doc *defs_add_tags(const Defs *defs, Doc *parent, const char *key, Tags tags) {
    Doc *list = doc_add_list(parent, key);
    for (uint32_t i = 0; i < defs->tag_count; i++)
        if (tags >> i & 1)
            doc_add_text(list, NULL, defs->tag_names[i]);
    return list;
}
