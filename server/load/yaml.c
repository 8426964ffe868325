#include "load/yaml.h"

#include "base/list.h"
#include "base/names.h"
#include "base/text.h"
#include "load/punctuation.h"

#include <string.h>
#include <yaml.h>

typedef struct {
    const Doc *value; // NULL while it is still open
    size_t values, bytes;
    int depth;
} Anchor;

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    Arena *arena, scratch;
    const char *file, *text; // `text` is empty for UTF-16, which only libyaml decodes
    Span input;
    Report *report;
    Names *anchor_names, *keys;
    LIST(Anchor) anchors; // by Name
    size_t values, bytes;
    int deepest;
} Yaml;

static Where where_at(const Yaml *yaml, yaml_mark_t mark) {
    return (Where){yaml->file, (int)mark.line + 1, (int)mark.column + 1};
}

static Doc *refuse(Yaml *yaml, const char *message) {
    report_error(yaml->report, where_at(yaml, yaml->event.start_mark), "%s", message);
    return NULL;
}

// The reader, which refuses control characters, gives an offset and no mark.
static Where where_at_offset(const Yaml *yaml, size_t offset) {
    Where where = {yaml->file, 1, 1};
    const uint8_t *in = yaml->input.data;
    bool wide = text_is_utf16(yaml->input);
    size_t unit = wide ? 2 : 1, low = wide && in[0] == 0xfe;
    for (size_t i = wide ? 2 : 0; i < offset && i + unit <= yaml->input.size; i += unit) {
        bool line_end = in[i + low] == '\n' && !(wide && in[i + 1 - low]);
        where.line += line_end;
        where.column = line_end ? 1 : where.column + 1;
    }
    return where;
}

// Text pasted from a page often has one, and it looks like a space.
static bool has_hard_space(const char *text, int line) {
    for (; line > 1 && *text; text++)
        line -= *text == '\n';
    const char *found = strstr(text, "\xc2\xa0");
    return found && (size_t)(found - text) < strcspn(text, "\n");
}

// Whether the character there is a colon, with another before it on its line.
static bool is_second_colon(const char *text, Where where) {
    for (int line = 1; line < where.line && *text; text++)
        line += *text == '\n';
    bool earlier = false;
    for (int column = 1; *text && (column < where.column || (*text & 0xc0) == 0x80); text++) {
        column += (*text & 0xc0) != 0x80;
        earlier |= *text == ':';
    }
    return earlier && *text == ':';
}

static bool advance(Yaml *yaml) {
    yaml_event_delete(&yaml->event);
    if (yaml_parser_parse(&yaml->parser, &yaml->event))
        return true;
    const yaml_parser_t *parser = &yaml->parser;
    const char *problem = parser->problem ? parser->problem : "cannot be read";
    Where where = parser->error == YAML_READER_ERROR ? where_at_offset(yaml, parser->problem_offset)
                                                     : where_at(yaml, parser->problem_mark);
    // One after a colon hides that key, which shows only at the next.
    const char *hidden = strstr(yaml->text, ":\xc2\xa0");
    Where after_colon = hidden ? where_at_offset(yaml, (size_t)(hidden + 1 - yaml->text)) : where;
    if (after_colon.line < where.line && strstr(problem, "mapping values"))
        where = after_colon;
    if (has_hard_space(yaml->text, where.line))
        return report_error(yaml->report, where,
                            "this line has a non-breaking space (U+00A0); type a plain one");
    if (strstr(problem, "cannot start any token") || strstr(problem, "tab character"))
        return report_error(yaml->report, where,
                            "YAML does not allow this character here; indent with spaces, not "
                            "tabs, and quote text that starts with a symbol");
    if (is_second_colon(yaml->text, where))
        return report_error(
            yaml->report, where,
            "YAML takes this colon to end a key; put a spoken line or an expression "
            "that has one in quotes, as in say: \"Halt: who goes there?\"");
    if (parser->context)
        return report_error(yaml->report, where, "bad YAML: %s, %s that starts on line %d", problem,
                            parser->context, (int)parser->context_mark.line + 1);
    return report_error(yaml->report, where, "bad YAML: %s", problem);
}

void yaml_type_scalar(Doc *scalar) {
    const char *text = scalar->text;
    char *end = NULL;
    if (!*text || strcmp(text, "~") == 0 || text_same(text, "null")) {
        scalar->type = DOC_NIL;
    } else if (text_same(text, "true") || text_same(text, "false")) {
        scalar->type = DOC_BOOL;
        scalar->number = text_same(text, "true");
    } else if (!text[strspn(text, "+-0123456789.eE")]) {
        double number = strtod(text, &end);
        if (*end || !isfinite(number))
            return;
        scalar->type = strpbrk(text, ".eE") || fabs(number) > 9e15 ? DOC_FLOAT : DOC_INT;
        scalar->number = number;
    }
    if (scalar->type != DOC_TEXT)
        scalar->count = 0;
}

static Doc *read_scalar(Yaml *yaml) {
    const yaml_event_t *event = &yaml->event;
    Doc *doc = doc_new(yaml->arena, DOC_TEXT);
    doc->text = arena_copy(yaml->arena, event->data.scalar.value, event->data.scalar.length);
    doc->count = (uint32_t)strlen(doc->text);
    doc->where = where_at(yaml, event->start_mark);
    yaml->bytes += doc->count;
    yaml_scalar_style_t style = event->data.scalar.style;
    // An expression counts its columns from its first character.
    if (style == YAML_SINGLE_QUOTED_SCALAR_STYLE || style == YAML_DOUBLE_QUOTED_SCALAR_STYLE)
        doc->where.column++;
    else if (style == YAML_PLAIN_SCALAR_STYLE && !event->data.scalar.tag)
        yaml_type_scalar(doc);
    return doc;
}

static Doc *read_value(Yaml *yaml, int depth);

// Unlike doc_get, this counts an entry that is null, since that too overrides a merged one.
static bool has_key(const Doc *map, const char *key) {
    DOC_EACH(entry, map)
        if (text_same(entry->key, key))
            return true;
    return false;
}

// YAML's merge key: entries of other maps that this one lacks.
static void merge_into(Doc *map, const Doc *source) {
    DOC_EACH(item, source) {
        if (doc_is(source, DOC_LIST))
            merge_into(map, item);
        else if (!has_key(map, item->key))
            doc_add_copy(map, item->key, item);
    }
}

// Keys are interned with their map's number, so that a huge map costs no more than its size.
static bool is_repeat(Yaml *yaml, size_t map_number, const char *key) {
    uint32_t before = names_count(yaml->keys);
    names_intern(yaml->keys, arena_printf(&yaml->scratch, "%zu %s", map_number, key));
    return names_count(yaml->keys) == before;
}

static Doc *read_children(Yaml *yaml, DocType type, int depth) {
    Doc *doc = doc_new(yaml->arena, type), *merged = NULL;
    doc->where = where_at(yaml, yaml->event.start_mark);
    size_t number = yaml->values;
    while (advance(yaml)) {
        if (yaml->event.type == YAML_SEQUENCE_END_EVENT ||
            yaml->event.type == YAML_MAPPING_END_EVENT) {
            merge_into(doc, merged);
            return doc;
        }
        Doc *key = NULL;
        if (type == DOC_MAP) {
            if (yaml->event.type != YAML_SCALAR_EVENT)
                return refuse(yaml, "a key must be a plain word or quoted text");
            key = read_scalar(yaml);
            if (is_repeat(yaml, number, key->text))
                report_error(yaml->report, key->where, "'%s' is given twice", key->text);
            if (!advance(yaml))
                return NULL;
        }
        Doc *value = read_value(yaml, depth + 1);
        if (!value)
            return NULL;
        value->key_where = key ? key->where : value->where;
        if (key && strcmp(key->text, "<<") == 0)
            merged = value;
        else if (punctuation_check_entry(yaml->report, doc, key, value))
            doc_add(doc, key ? key->text : NULL, value);
    }
    return NULL;
}

static bool within_limits(Yaml *yaml, int depth) {
    Where where = where_at(yaml, yaml->event.start_mark);
    yaml->deepest = depth > yaml->deepest ? depth : yaml->deepest;
    if (depth > DOC_MAX_DEPTH)
        return report_error(yaml->report, where, "this is nested more than %d deep", DOC_MAX_DEPTH);
    if (yaml->values > YAML_MAX_VALUES || yaml->bytes > YAML_MAX_BYTES)
        return report_error(
            yaml->report, where,
            "a YAML file may hold at most %d values and %d MiB, counting each use of an alias",
            YAML_MAX_VALUES, YAML_MAX_BYTES >> 20);
    return true;
}

static Doc *read_alias(Yaml *yaml, int depth) {
    Name name = names_find(yaml->anchor_names, (const char *)yaml->event.data.alias.anchor);
    if (!name)
        return refuse(yaml, "this alias has no anchor before it");
    const Anchor *anchor = &yaml->anchors.items[name];
    if (!anchor->value)
        return refuse(yaml, "this alias is inside its own anchor");
    yaml->values += anchor->values;
    yaml->bytes += anchor->bytes;
    return within_limits(yaml, depth + anchor->depth) ? doc_copy(yaml->arena, anchor->value) : NULL;
}

static Doc *read_value(Yaml *yaml, int depth) {
    const yaml_event_t *event = &yaml->event;
    yaml->values++;
    if (!within_limits(yaml, depth))
        return NULL;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(yaml, depth);
    bool scalar = event->type == YAML_SCALAR_EVENT, map = event->type == YAML_MAPPING_START_EVENT;
    const yaml_char_t *tag = scalar ? event->data.scalar.tag : NULL;
    if (tag && tag[0] == '!')
        return refuse(yaml,
                      "YAML takes a leading '!' for a tag; write `not`, or put this in quotes");
    const yaml_char_t *anchor = scalar ? event->data.scalar.anchor
                                : map  ? event->data.mapping_start.anchor
                                       : event->data.sequence_start.anchor;
    Name name = anchor ? names_intern(yaml->anchor_names, (const char *)anchor) : NAME_NONE;
    LIST_RESERVE(yaml->anchors, name + 1);
    yaml->anchors.items[name] = (Anchor){0};

    size_t values = yaml->values, bytes = yaml->bytes;
    int deepest = yaml->deepest;
    yaml->deepest = depth;
    Doc *doc = scalar ? read_scalar(yaml) : read_children(yaml, map ? DOC_MAP : DOC_LIST, depth);
    yaml->anchors.items[name] =
        (Anchor){doc, yaml->values - values, yaml->bytes - bytes, yaml->deepest - depth};
    yaml->deepest = deepest > yaml->deepest ? deepest : yaml->deepest;
    return doc;
}

static Doc *read_stream(Yaml *yaml) {
    Doc *root = doc_new(yaml->arena, DOC_NIL);
    root->where = (Where){yaml->file, 1, 1};
    while (advance(yaml)) {
        if (yaml->event.type == YAML_STREAM_END_EVENT)
            return root;
        if (yaml->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        Doc *next = advance(yaml) ? read_value(yaml, 1) : NULL;
        if (!next)
            return NULL;
        if (next->type != DOC_NIL && root->type != DOC_NIL) {
            report_error(yaml->report, next->where, "a file may hold only one YAML document");
            return NULL;
        }
        root = next->type == DOC_NIL ? root : next;
    }
    return NULL;
}

Doc *yaml_read(Arena *arena, Span bytes, const char *file, Report *report) {
    if (bytes.size > YAML_MAX_BYTES) {
        report_error(report, (Where){file, 1, 1}, "a YAML file may be at most %d MiB",
                     YAML_MAX_BYTES >> 20);
        return NULL;
    }
    Yaml yaml = {.arena = arena,
                 .file = file,
                 .report = report,
                 .anchor_names = names_new(),
                 .keys = names_new()};
    Error error;
    Doc *root = NULL;
    bool wide = text_is_utf16(bytes);
    yaml.text = wide ? "" : text_read(&yaml.scratch, bytes, file, &error);
    if (!yaml.text) {
        report_add(report, &error);
    } else if (yaml_parser_initialize(&yaml.parser)) {
        yaml.input = wide ? bytes : span_of_text(yaml.text);
        yaml_parser_set_input_string(&yaml.parser, yaml.input.data, yaml.input.size);
        root = read_stream(&yaml);
        yaml_event_delete(&yaml.event);
        yaml_parser_delete(&yaml.parser);
    }
    names_free(yaml.anchor_names);
    names_free(yaml.keys);
    LIST_FREE(yaml.anchors);
    arena_free(&yaml.scratch);
    return root;
}
