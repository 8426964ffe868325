#include "session/write/event_rows.h"

#include "base/doc_json.h"
#include "session/format/parts.h"
#include "session/format/views.h"

#include <string.h>

enum { MAX_DIGITS = 18 }; // that surely fit in SQLite's integers

// Where the key or the value that starts here ends, in JSON that doc_to_json wrote.
static const char *end_of(const char *at) {
    for (int depth = 0; depth || !strchr(":,}", *at); at++) {
        if (*at == '"')
            for (at++; *at != '"'; at++)
                at += *at == '\\';
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    }
    return at;
}

// -1 unless it is a whole number that SQLite would print in the same way.
static int64_t plain_number(const char *start, const char *end) {
    size_t size = (size_t)(end - start);
    bool plain = size && size <= MAX_DIGITS && strspn(start, "0123456789") >= size;
    return plain ? strtoll(start, NULL, 10) : -1;
}

static bool is_key(const char *at, const char *key) {
    return strncmp(at, key, strlen(key)) == 0;
}

static void mark(Bytes *shape, const char *from, const char *until, int what) {
    bytes_add(shape, from, (size_t)(until - from));
    *bytes_extend(shape, 1) = (uint8_t)what;
}

// Appends the shape, and returns the value: all from the first other number or list to the last.
static Span split(const char *json, uint32_t tick, uint32_t agent, Bytes *shape) {
    const char *copied = json, *value = NULL;
    for (const char *key = json + 1, *end; *key == '"'; key = *end == ',' ? end + 2 : end) {
        const char *start = end_of(key) + 2;
        end = end_of(start);
        if (!strchr("-0123456789[{", *start))
            continue;
        if (!value) {
            int64_t number = plain_number(start, end);
            int what = is_key(key, "\"tick\"") && number == tick     ? SHAPE_TICK
                       : is_key(key, "\"agent\"") && number == agent ? SHAPE_AGENT
                                                                     : SHAPE_VALUE;
            mark(shape, copied, start, what);
            value = what == SHAPE_VALUE ? start : NULL;
        }
        copied = end;
    }
    bytes_add(shape, copied, strlen(copied));
    return (Span){(const uint8_t *)value, value ? (size_t)(copied - value) : 0};
}

static uint32_t shape_of(EventRows *rows, Db *db, const Doc *event, uint32_t tick, Span *value) {
    Bytes *shape = &rows->shapes.key;
    shape->size = 0;
    *value = split(bytes_text(&rows->json), tick, part_u32(event, "agent"), shape);
    uint32_t number;
    if (shapes_number(&rows->shapes, &number))
        db_run(db, "INSERT INTO event_shapes VALUES (?, ?, ?)", "utt", number,
               doc_text(doc_get(event, "type"), ""), bytes_text(shape));
    return number;
}

static void add_event(EventRows *rows, Db *db, uint32_t tick, const Doc *event) {
    static const char sql[] = "INSERT INTO event_rows VALUES (?, ?, ?, ?, ?)";
    rows->json.size = 0;
    doc_to_json(event, &rows->json);
    Span value;
    uint32_t shape = shape_of(rows, db, event, tick, &value), agent = part_u32(event, "agent");
    char *text = (char *)value.data;
    int64_t number = text ? plain_number(text, text + value.size) : -1;
    if (number >= 0) {
        db_run(db, sql, "iuuni", ++rows->last_id, tick, shape, agent, number);
        return;
    }
    if (text)
        text[value.size] = 0; // within `json`, which is done with
    db_run(db, sql, "iuunt", ++rows->last_id, tick, shape, agent, text);
}

void event_rows_add(EventRows *rows, Db *db, uint32_t tick, const Doc *events) {
    if (!doc_first(events))
        return;
    int64_t first_id = rows->last_id + 1;
    DOC_EACH(event, events)
        add_event(rows, db, tick, event);
    db_run(db, "INSERT INTO event_ticks VALUES (?, ?, ?)", "uii", tick, first_id, rows->last_id);
}

void event_rows_free(EventRows *rows) {
    shapes_free(&rows->shapes);
    bytes_free(&rows->json);
}
