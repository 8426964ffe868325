#include "base/doc_json.h"

#include "base/text.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_text(const char *text, size_t size, Bytes *out) {
    bool valid = text_is_utf8(text, size);
    bytes_add(out, "\"", 1);
    for (const uint8_t *in = (const uint8_t *)text, *end = in + size; in < end; in++) {
        if (*in == '"' || *in == '\\')
            bytes_printf(out, "\\%c", *in);
        else if (*in == '\n')
            bytes_add(out, "\\n", 2);
        else if (*in < 0x20 || *in == 0x7f || (*in >= 0x80 && !valid))
            bytes_printf(out, "\\u%04x", *in);
        else if (*in == 0xc2 && in[1] < 0xa0) // terminals obey these too
            bytes_printf(out, "\\u%04x", *++in);
        else
            *bytes_extend(out, 1) = *in;
    }
    bytes_add(out, "\"", 1);
}

// The fewest digits that read back the same. Most numbers began as floats, and 0.1f should read
// 0.1.
static void write_number(double number, Bytes *out) {
    if (!isfinite(number)) {
        bytes_add(out, "null", 4);
        return;
    }
    if (number == floor(number) && fabs(number) < 1e18) {
        bytes_printf(out, "%lld", (long long)number);
        return;
    }
    bool single = fabs(number) < 1e38 && (double)(float)number == number;
    char text[40];
    for (int digits = single ? 6 : 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if ((single ? strtof(text, NULL) : strtod(text, NULL)) == number)
            break;
    }
    bytes_add(out, text, strlen(text));
}

// A negative `indent` keeps everything on one line.
static void write_value(const Doc *doc, int indent, Bytes *out);

static void write_children(const Doc *doc, int indent, Bytes *out) {
    bool is_map = doc->type == DOC_MAP, flat = !is_map || !doc->count;
    DOC_EACH(item, doc)
        flat = flat && !item->first;
    if (flat)
        indent = -1;
    bytes_add(out, is_map ? "{" : "[", 1);
    DOC_EACH(item, doc) {
        if (item != doc->first)
            bytes_add(out, ", ", indent < 0 ? 2 : 1);
        if (indent >= 0)
            bytes_printf(out, "\n%*s", indent + 2, "");
        if (is_map) {
            write_text(item->key, strlen(item->key), out);
            bytes_add(out, ": ", 2);
        }
        write_value(item, indent < 0 ? indent : indent + 2, out);
    }
    if (indent >= 0)
        bytes_printf(out, "\n%*s", indent, "");
    bytes_add(out, is_map ? "}" : "]", 1);
}

static void write_value(const Doc *doc, int indent, Bytes *out) {
    if (!doc || doc->type == DOC_NIL) {
        bytes_add(out, "null", 4);
    } else if (doc->type == DOC_BOOL) {
        bytes_printf(out, "%s", doc->number != 0 ? "true" : "false");
    } else if (doc_is_number(doc)) {
        write_number(doc->number, out);
    } else if (doc->type == DOC_TEXT) {
        write_text(doc->text, doc->count, out);
    } else if (doc->type == DOC_BYTES) {
        bytes_add(out, "\"", 1);
        for (uint32_t i = 0; i < doc->count; i++)
            bytes_printf(out, "%02x", (uint8_t)doc->text[i]);
        bytes_add(out, "\"", 1);
    } else {
        write_children(doc, indent, out);
    }
}

void doc_to_json(const Doc *doc, Bytes *out) {
    write_value(doc, -1, out);
}

void doc_to_json_indented(const Doc *doc, Bytes *out) {
    write_value(doc, 0, out);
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
    const char *text = text_decode(&scratch, json, file, error);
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
