#include "load/keys.h"

#include "base/text.h"
#include "load/punctuation.h"
#include "load/yaml.h"

#include <string.h>

static const double GENERAL_LIMIT = 1e6;

static bool expected(Loader *loader, const Key *key, const Doc *value, const char *what) {
    if (value->text)
        return report_error(loader->report, value->where, "'%s' must be %s, not '%.60s'", key->name,
                            what, value->text);
    return report_error(loader->report, value->where, "'%s' must be %s, not %s", key->name, what,
                        doc_type_name(value));
}

// A quoted number or bool is still one.
static Doc unquoted(const Doc *value) {
    Doc plain = *value;
    if (plain.type == DOC_TEXT)
        yaml_type_scalar(&plain);
    return plain;
}

static bool read_bool(Loader *loader, const Key *key, const Doc *value, bool *out) {
    *out = doc_bool(value, false);
    return doc_is_bool(value) || expected(loader, key, value, "true or false");
}

static bool read_number(Loader *loader, const Key *key, const Doc *value, void *out) {
    Doc plain = unquoted(value);
    if (!doc_is_number(&plain) || (key->type == KEY_INT && plain.number != floor(plain.number)))
        return expected(loader, key, value, key->type == KEY_INT ? "a whole number" : "a number");
    bool open = key->least == 0 && key->most == 0;
    double least = open ? -GENERAL_LIMIT : key->least,
           most = key->most == 0 && key->least >= 0 ? GENERAL_LIMIT : key->most;
    if (!(plain.number >= least && plain.number <= most))
        return report_error(loader->report, value->where,
                            "'%s' must be from %.10g to %.10g, not %.10g", key->name, least, most,
                            plain.number);
    if (key->type == KEY_INT)
        *(int32_t *)out = (int32_t)plain.number;
    else
        *(float *)out = (float)plain.number;
    return true;
}

static bool read_choice(Loader *loader, const Key *key, const Doc *value, int *out) {
    Spelling spelling = {.typed = value->text ? value->text : ""};
    const char *all = "";
    for (int i = 0; key->choices[i]; i++) {
        if (text_same(key->choices[i], spelling.typed)) {
            *out = i;
            return true;
        }
    }
    for (int i = 0; key->choices[i]; i++) {
        spelling_offer(&spelling, key->choices[i]);
        all = arena_printf(loader->scratch, "%s%s%s", all,
                           !i                    ? ""
                           : key->choices[i + 1] ? ", "
                                                 : " or ",
                           key->choices[i]);
    }
    if (!value->text)
        return expected(loader, key, value, all);
    return report_error(loader->report, value->where, "'%s' must be %s, not '%.60s'%s", key->name,
                        all, value->text, spelling_hint(&spelling));
}

static const Doc *as_list(Loader *loader, const Doc *value) {
    if (value->type == DOC_LIST)
        return value;
    Doc *list = doc_new(loader->arena, DOC_LIST);
    list->where = value->where;
    list->key_where = value->key_where;
    doc_add_copy(list, NULL, value);
    return list;
}

static bool read_doc(Loader *loader, const Key *key, const Doc *value, const Doc **out) {
    Vec3 point;
    if (key->type == KEY_WORDS || key->type == KEY_CALLS)
        value = as_list(loader, value);
    if (key->type == KEY_POINT && !doc_point(value, &point))
        return !punctuation_blame_list(loader->report, value) &&
               report_error(loader->report, value->where,
                            "'%s' must be a position: [x, y] or [x, y, z]", key->name);
    if (key->type == KEY_LIST && value->type != DOC_LIST)
        return expected(loader, key, value, "a list");
    if (key->type == KEY_NAMED && value->type != DOC_MAP)
        return expected(loader, key, value, "a map of names");
    if (key->type == KEY_EXPR && value->type == DOC_MAP)
        return expected(loader, key, value, "an expression");
    DOC_EACH(word, key->type == KEY_WORDS ? value : NULL) {
        if (!word->text || !*word->text)
            return expected(loader, key, word, "a list of words");
    }
    *out = value;
    return true;
}

static bool read_key(Loader *loader, const Key *key, const Doc *value, void *out) {
    switch (key->type) {
    case KEY_BOOL: return read_bool(loader, key, value, out);
    case KEY_INT:
    case KEY_NUMBER: return read_number(loader, key, value, out);
    case KEY_CHOICE: return read_choice(loader, key, value, out);
    case KEY_STRUCT:
        return keys_read(loader, value, key->keys, arena_printf(loader->scratch, "'%s'", key->name),
                         out);
    case KEY_TEXT:
    case KEY_NAME:
        if (!value->text)
            return expected(loader, key, value, "text");
        if (key->type == KEY_TEXT)
            *(const char **)out = value->text;
        else
            *(Name *)out = names_intern(loader->names, value->text);
        return true;
    default: return read_doc(loader, key, value, out);
    }
}

static void read_fallback(Loader *loader, const Key *key, Where where, void *out) {
    if (!key->fallback)
        return;
    // Only those that are kept as a Doc need to last.
    Doc brief = {0}, *value = key->type > KEY_STRUCT ? doc_new(loader->arena, DOC_TEXT) : &brief;
    value->type = DOC_TEXT;
    value->text = key->fallback;
    value->count = (uint32_t)strlen(key->fallback);
    value->where = value->key_where = where;
    yaml_type_scalar(value);
    read_key(loader, key, value, out);
}

// `when:` with nothing after it would otherwise make a rule that always holds.
static bool is_left_blank(const Key *key, const Doc *entry) {
    bool single = key->type < KEY_STRUCT || key->type == KEY_POINT || key->type == KEY_EXPR;
    return single && entry->type == DOC_NIL && entry->text && !*entry->text;
}

static void check_known(Loader *loader, const Doc *map, const Doc *entry, const Key *keys,
                        const char *what) {
    for (const Key *key = keys; key->name; key++) {
        if ((*key->name ^ *entry->key) & ~('a' ^ 'A') || !text_same(key->name, entry->key))
            continue;
        const Doc *used = doc_get(map, key->name);
        if (used && used != entry && entry->type != DOC_NIL)
            report_error(loader->report, entry->key_where, "'%s' is given twice", key->name);
        else if (is_left_blank(key, entry) && !key->required)
            report_error(loader->report, entry->key_where,
                         "'%s' has no value; give it one, or write null", key->name);
        return;
    }
    Spelling spelling = {.typed = entry->key};
    const char *all = "";
    for (const Key *key = keys; key->name; key++) {
        spelling_offer(&spelling, key->name);
        all =
            arena_printf(loader->scratch, "%s%s%s", all, *all ? ", " : "; it may have ", key->name);
    }
    report_error(loader->report, entry->key_where.file ? entry->key_where : entry->where,
                 "unknown key '%.60s' in %s%s", entry->key, what,
                 spelling.best ? spelling_hint(&spelling) : all);
}

bool keys_read(Loader *loader, const Doc *map, const Key *keys, const char *what, void *out) {
    size_t errors = loader->report->errors;
    Where where = map ? map->where : (Where){0};
    if (map && map->type != DOC_MAP && map->type != DOC_NIL) {
        report_error(loader->report, where, "%s must be a map of keys and values, not %s", what,
                     doc_type_name(map));
        map = NULL;
    }
    DOC_EACH(entry, map) {
        // A file of the wrong sort may have any number of keys.
        if (loader->report->errors - errors < REPORT_MAX_NOTES)
            check_known(loader, map, entry, keys, what);
    }
    for (const Key *key = keys; key->name; key++) {
        void *member = (char *)out + key->offset;
        const Doc *value = doc_get(map, key->name);
        if (!value && key->required && map)
            report_error(loader->report, where, "%s needs '%s'", what, key->name);
        if (key->type == KEY_STRUCT)
            read_key(loader, key, value, member);
        else if (!value || !read_key(loader, key, value, member))
            read_fallback(loader, key, where, member);
    }
    return loader->report->errors == errors;
}
