// Opens a Tiled file of either format, and reads the values that the two write differently.
#include "base/doc_json.h"
#include "base/text.h"
#include "import/tiled.h"

#include <string.h>

enum { MAX_JSON_VALUES = 8000000 };

// One {...} of a JSON file.
typedef struct {
    Where where;
    const char *data; // its `data` array, as CSV
} Braces;

typedef struct {
    LIST(Braces) all; // in the order that they open
    size_t next;
    Bytes slim;
} Outliner;

static char *string_end(char *at) {
    for (at++; *at && *at != '"'; at++)
        at += *at == '\\' && at[1];
    return at + (*at != 0);
}

// The text of a tile array, if `at` is just after the key "data" and one follows.
static char *tile_array(char *at) {
    at += strspn(at, " \t\n:");
    return *at == '[' && !strchr("{[\"]", at[1 + strspn(at + 1, " \t\n")]) ? at + 1 : NULL;
}

// Copies the JSON without its tile arrays, which would cost over 100 bytes a cell as values, and
// notes where each map begins, which the JSON library does not.
static bool outline(Outliner *outliner, char *text, const char *file, Error *error) {
    size_t open[DOC_MAX_DEPTH], depth = 0, values = 0, objects = 0;
    size_t objects_depth = 0; // of the map whose `objects` list this is inside, if any
    Where where = {file, 1, 1};
    const char *line = text;
    for (char *at = text, *end; *at; at = end) {
        end = *at == '"' ? string_end(at) : at + 1;
        bytes_add(&outliner->slim, at, (size_t)(end - at));
        where.column = (int)(at - line) + 1;
        char *tiles = depth && !strncmp(at, "\"data\"", 6) ? tile_array(end) : NULL;
        if (*at == '"' && !strncmp(at, "\"objects\"", 9) && end[strspn(end, " \t\n")] == ':') {
            objects_depth = depth;
        } else if (*at == ']' && depth == objects_depth) {
            objects_depth = 0;
        } else if (*at == '\n') {
            where.line++;
            line = end;
        } else if (*at == '{') {
            if (depth == DOC_MAX_DEPTH)
                return error_at(error, where, "maps are nested more than %d deep", DOC_MAX_DEPTH);
            if (depth && depth == objects_depth && ++objects > TILED_MAX_OBJECTS)
                return error_at(error, where, "there are more than %d objects", TILED_MAX_OBJECTS);
            open[depth++] = outliner->all.count;
            LIST_PUSH(outliner->all, (Braces){where});
        } else if (*at == '}' && depth) {
            depth--;
        } else if (*at == ',' && ++values > MAX_JSON_VALUES) {
            return error_at(error, where, "there are over %d values besides tiles",
                            MAX_JSON_VALUES);
        } else if (tiles) {
            char *close = strchr(tiles, ']');
            if (!close)
                return error_at(error, where, "the file is cut short in this `data`");
            *close = 0;
            outliner->all.items[open[depth - 1]].data = tiles;
            bytes_printf(&outliner->slim, ":\"\"");
            for (; (end = strchr(end, '\n')); line = ++end, where.line++)
                bytes_add(&outliner->slim, "\n", 1);
            end = close + 1;
        }
    }
    return true;
}

static void restore(Outliner *outliner, Doc *doc, Where where) {
    Braces braces = {where};
    if (doc->type == DOC_MAP && outliner->next < outliner->all.count)
        braces = outliner->all.items[outliner->next++];
    doc->where = braces.where;
    for (Doc *child = doc->first; child; child = child->next) {
        restore(outliner, child, braces.where);
        if (braces.data && child->type == DOC_TEXT && !strcmp(child->key, "data")) {
            child->text = braces.data;
            child->count = (uint32_t)strlen(braces.data);
        }
    }
}

static Doc *from_json(Arena *arena, char *text, const char *file, Error *error) {
    Outliner outliner = {0};
    Doc *doc = NULL;
    if (outline(&outliner, text, file, error))
        doc = doc_from_json(arena, bytes_span(&outliner.slim), file, error);
    if (doc)
        restore(&outliner, doc, (Where){file});
    LIST_FREE(outliner.all);
    bytes_free(&outliner.slim);
    return doc;
}

static bool is_one_of(const char *text, const char *const *words) {
    while (*words && strcmp(text, *words) != 0)
        words++;
    return *words;
}

static bool must_be_number(const Doc *parent, const Doc *value) {
    static const char *const keys[] = {
        "x",       "y",         "width",      "height",      "rotation", "offsetx",
        "offsety", "tilewidth", "tileheight", "skewx",       "skewy",    "id",
        "gid",     "firstgid",  "imagewidth", "imageheight", NULL};
    static const char *const types[] = {"int", "float", "object", NULL};
    return strcmp(value->key, "value") == 0
               ? is_one_of(doc_text(doc_get(parent, "type"), ""), types)
               : is_one_of(value->key, keys);
}

// TMX has every number as text, and "3,2" from a script in another locale must not read as 3.
static bool check_numbers(const Doc *doc, Error *error) {
    DOC_EACH(value, doc) {
        // A map of names to values is the user's own, whatever those names are.
        bool own = value->type == DOC_MAP && value->key &&
                   (strcmp(value->key, "value") == 0 || text_ends_with(value->key, "properties"));
        if (!own && !check_numbers(value, error))
            return false;
        if (!value->key || doc_is_number(value) || !must_be_number(doc, value))
            continue;
        // A script's NaN is written as null.
        const char *text = doc_text(value, value->type == DOC_NIL ? "null" : "");
        char *end;
        if (!isfinite(strtod(text, &end)) || end[strspn(end, " \t\n")])
            return error_at(error, value->where, "`%s` must be a number such as 3.2, not '%.40s'",
                            strcmp(value->key, "value") == 0
                                ? doc_text(doc_get(doc, "name"), "value")
                                : value->key,
                            text);
    }
    return true;
}

Doc *tiled_file(LevelJob *job, const BundleFile *file, const char *what) {
    Loader *loader = job->loader;
    Span bytes = bundle_text(loader->bundle, loader->scratch, file->bytes);
    // Expat reads UTF-16 itself. The first letter follows the byte-order mark.
    bool wide_xml = text_is_utf16(bytes) && bytes.size >= 4 && memchr(bytes.data + 2, '<', 2);
    char *text = wide_xml ? NULL : job_text(job, file);
    if (!text && !wide_xml)
        return NULL;
    const char *name = arena_text(loader->arena, file->name);
    int first = wide_xml ? '<' : text[strspn(text, " \t\n")];
    if (first != '<' && first != '{') {
        report_error(loader->report, (Where){name}, "not a Tiled %s: it is %s", what,
                     first ? "neither XML nor a JSON object" : "empty");
        return NULL;
    }
    Error error;
    Doc *doc = first == '<' ? tiled_from_xml(loader->scratch, wide_xml ? bytes : span_of_text(text),
                                             name, &error)
                            : from_json(loader->scratch, text, name, &error);
    // A session's files were accepted when it was recorded, and must open as they did then.
    if (!doc || (!bundle_is_sealed(loader->bundle) && !check_numbers(doc, &error))) {
        report_add(loader->report, &error);
        return NULL;
    }
    // Early versions of the JSON format wrote no `type`.
    const char *type = doc_text(doc_get(doc, "type"), what);
    if (strcmp(type, what) != 0) {
        report_error(loader->report, doc->where, "not a Tiled %s, but a '%s'", what, type);
        return NULL;
    }
    return doc;
}

double tiled_number(const Doc *doc, const char *key, double fallback) {
    const Doc *value = doc_get(doc, key);
    if (!doc_is(value, DOC_TEXT))
        return doc_is(value, DOC_BOOL) ? value->number : doc_number(value, fallback);
    char *end;
    double number = strtod(value->text, &end);
    return end > value->text && isfinite(number) ? number : fallback;
}

Vec2 tiled_pair(const Doc *doc, const char *x, const char *y) {
    const double most = 1e9;
    return (Vec2){(float)fmax(-most, fmin(tiled_number(doc, x, 0), most)),
                  (float)fmax(-most, fmin(tiled_number(doc, y, 0), most))};
}

uint32_t tiled_gid(const Doc *doc, const char *key) {
    double gid = tiled_number(doc, key, 0);
    return gid >= 0 && gid <= UINT32_MAX ? (uint32_t)gid : 0;
}

const char *tiled_class(const Doc *doc) {
    const char *name = doc_text(doc_get(doc, "class"), "");
    return *name ? name : doc_text(doc_get(doc, "type"), "");
}
