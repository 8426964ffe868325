#include "base/doc_json.h"

#include "base/text.h"

#include <float.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Terminals obey the C1 control characters, which jansson escapes only along with all else that is
// not ASCII. So the writers add that flag when they meet one.
static json_t *string_of(const char *text, size_t size, size_t *flags) {
    for (size_t i = 0; i + 1 < size; i++)
        if (text[i] == '\xc2' && (uint8_t)text[i + 1] < 0xa0)
            *flags |= JSON_ENSURE_ASCII;
    json_t *string = json_stringn(text, size);
    if (string)
        return string;
    Arena scratch = {0};
    char *mended = arena_text(&scratch, text);
    text_mend_utf8(mended);
    string = json_string(mended);
    arena_free(&scratch);
    return string;
}

// Most numbers began as floats, and 0.1f should read 0.1: take the fewest digits that keep it.
static json_t *number_of(double number) {
    if (!isfinite(number))
        return json_null();
    if (number == floor(number) && fabs(number) < 1e18)
        return json_integer((json_int_t)number);
    if (fabs(number) >= 1e38 || (double)(float)number != number)
        return json_real(number);
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtof(text, NULL) == number)
            break;
    }
    return json_real(strtod(text, NULL));
}

static json_t *hex_of(const Doc *doc) {
    Bytes digits = {0};
    for (uint32_t i = 0; i < doc->count; i++)
        bytes_printf(&digits, "%02x", (uint8_t)doc->text[i]);
    json_t *string = json_string(bytes_text(&digits));
    bytes_free(&digits);
    return string;
}

static json_t *value_of(const Doc *doc, size_t *flags) {
    if (!doc || doc->type == DOC_NIL)
        return json_null();
    if (doc->type == DOC_BOOL)
        return json_boolean(doc->number != 0);
    if (doc_is_number(doc))
        return number_of(doc->number);
    if (doc->type == DOC_TEXT)
        return string_of(doc->text, doc->count, flags);
    if (doc->type == DOC_BYTES || doc->type == DOC_PACKED)
        return hex_of(doc);
    json_t *parent = doc->type == DOC_MAP ? json_object() : json_array();
    DOC_EACH(item, doc) {
        if (doc->type == DOC_LIST) {
            json_array_append_new(parent, value_of(item, flags));
            continue;
        }
        json_t *key = string_of(item->key, strlen(item->key), flags);
        json_object_set_new_nocheck(parent, json_string_value(key), value_of(item, flags));
        json_decref(key);
    }
    return parent;
}

static int append(const char *text, size_t size, void *out) {
    bytes_add(out, text, size);
    return 0;
}

static void dump(const Doc *doc, size_t flags, Bytes *out) {
    json_t *value = value_of(doc, &flags);
    json_dump_callback(value, append, out, flags | JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG));
    json_decref(value);
}

void doc_to_json(const Doc *doc, Bytes *out) {
    dump(doc, 0, out);
}

void doc_to_json_indented(const Doc *doc, Bytes *out) {
    dump(doc, JSON_INDENT(2), out);
}

// NULL if it is nested too deeply.
static Doc *convert(Doc *parent, const char *key, json_t *value, int depth) {
    if (depth > DOC_MAX_DEPTH)
        return NULL;
    Doc *doc = json_is_object(value)    ? doc_add_map(parent, key)
               : json_is_array(value)   ? doc_add_list(parent, key)
               : json_is_string(value)  ? doc_add_text(parent, key, json_string_value(value))
               : json_is_integer(value) ? doc_add_int(parent, key, json_integer_value(value))
               : json_is_real(value)    ? doc_add_float(parent, key, json_real_value(value))
               : json_is_boolean(value) ? doc_add_bool(parent, key, json_is_true(value))
                                        : doc_add_nil(parent, key);
    doc->where = doc->key_where = parent->where;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!convert(doc, NULL, json_array_get(value, i), depth + 1))
            return NULL;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        const char *name = arena_text(doc->arena, json_object_iter_key(at));
        if (!convert(doc, name, json_object_iter_value(at), depth + 1))
            return NULL;
    }
    return doc;
}

Doc *doc_from_json(Arena *arena, Span json, const char *file, Error *error) {
    Arena scratch = {0};
    const char *text = text_read(&scratch, json, file, error);
    json_error_t problem;
    json_t *root = text ? json_loads(text, JSON_DECODE_ANY, &problem) : NULL;
    if (text && !root && json_error_code(&problem) == json_error_stack_overflow)
        error_at(error, (Where){file, problem.line, problem.column},
                 "this JSON is nested more than %d deep", DOC_MAX_DEPTH);
    else if (text && !root)
        error_at(error, (Where){file, problem.line, problem.column}, "this is not valid JSON: %s",
                 problem.text);
    arena_free(&scratch);
    if (!root)
        return NULL;
    Doc *holder = doc_new(arena, DOC_LIST);
    holder->where.file = file ? arena_text(arena, file) : NULL;
    Doc *doc = convert(holder, NULL, root, 1);
    json_decref(root);
    if (!doc)
        error_at(error, holder->where, "this JSON is nested more than %d deep", DOC_MAX_DEPTH);
    return doc;
}
