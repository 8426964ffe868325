#include "base/doc.h"

#include "base/text.h"

#include <string.h>

static Doc *find_entry(const Doc *map, const char *key) {
    if (!doc_is(map, DOC_MAP))
        return NULL;
    Doc *other_case = NULL;
    for (Doc *item = map->first; item; item = item->next) {
        if ((item->key[0] | 0x20) != (key[0] | 0x20))
            continue;
        if (strcmp(item->key, key) == 0)
            return item;
        if (!other_case && text_same(item->key, key))
            other_case = item;
    }
    return other_case;
}

const Doc *doc_get(const Doc *map, const char *key) {
    const Doc *item = find_entry(map, key);
    return doc_is(item, DOC_NIL) ? NULL : item;
}

const Doc *doc_at(const Doc *list, size_t index) {
    const Doc *item = doc_first(list);
    for (; item && index; index--)
        item = item->next;
    return item;
}

double doc_number(const Doc *doc, double fallback) {
    return doc_is_number(doc) ? doc->number : fallback;
}

bool doc_is_bool(const Doc *doc) {
    return doc_is(doc, DOC_BOOL) || (doc_is(doc, DOC_TEXT) && text_truth(doc->text) >= 0);
}

bool doc_bool(const Doc *doc, bool fallback) {
    if (!doc_is_bool(doc))
        return fallback;
    return doc->type == DOC_BOOL ? doc->number != 0 : text_truth(doc->text) > 0;
}

const char *doc_text(const Doc *doc, const char *fallback) {
    return doc_is(doc, DOC_TEXT) ? doc->text : fallback;
}

int doc_point(const Doc *doc, Vec3 *point) {
    if (!doc_is(doc, DOC_LIST) || doc->count < 2 || doc->count > 3)
        return 0;
    float numbers[3] = {0};
    int count = 0;
    DOC_EACH(item, doc) {
        // The bound also keeps sums and squares of coordinates finite.
        if (!doc_is_number(item) || !(fabs(item->number) <= 1e7))
            return 0;
        numbers[count++] = (float)item->number;
    }
    *point = (Vec3){numbers[0], numbers[1], numbers[2]};
    return count;
}

const char *doc_type_name(const Doc *doc) {
    static const char *const names[] = {"nothing", "true or false", "a number", "a number", "text",
                                        "bytes",   "a list",        "a map",    "a list"};
    return names[doc ? doc->type : DOC_NIL];
}

bool doc_equal(const Doc *a, const Doc *b) {
    if (!a || !b)
        return (!a || a->type == DOC_NIL) && (!b || b->type == DOC_NIL);
    if (doc_is_number(a) && doc_is_number(b))
        return a->number == b->number;
    if (a->type != b->type)
        return false;
    if (a->type == DOC_TEXT || a->type == DOC_BYTES || a->type == DOC_PACKED)
        return a->count == b->count && memcmp(a->text, b->text, a->count) == 0;
    if (a->type != DOC_LIST && a->type != DOC_MAP)
        return a->number == b->number;
    if (a->count != b->count)
        return false;
    for (const Doc *x = a->first, *y = b->first; x && y; x = x->next, y = y->next) {
        bool in_step = a->type == DOC_LIST || strcmp(x->key, y->key) == 0;
        const Doc *match = in_step ? y : find_entry(b, x->key);
        if (!match || !doc_equal(x, match))
            return false;
    }
    return true;
}

Doc *doc_new(Arena *arena, DocType type) {
    Doc *doc = ARENA_NEW(arena, Doc, 1);
    doc->type = type;
    doc->arena = arena;
    return doc;
}

Doc *doc_copy(Arena *arena, const Doc *doc) {
    Doc *copy = doc_new(arena, doc ? doc->type : DOC_NIL);
    if (!doc)
        return copy;
    copy->number = doc->number;
    copy->where = doc->where;
    copy->key_where = doc->key_where;
    if (doc->type == DOC_TEXT || doc->type == DOC_BYTES || doc->type == DOC_PACKED) {
        copy->count = doc->count;
        copy->text = arena_copy(arena, doc->text, doc->count);
    } else if (doc->text) {
        copy->text = arena_text(arena, doc->text);
    }
    DOC_EACH(item, doc)
        doc_add_copy(copy, item->key ? arena_text(arena, item->key) : NULL, item);
    return copy;
}

Doc *doc_add(Doc *parent, const char *key, Doc *child) {
    child->key = parent->type != DOC_MAP ? NULL : key ? key : "";
    child->next = NULL;
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
    return child;
}

Doc *doc_add_copy(Doc *parent, const char *key, const Doc *child) {
    return doc_add(parent, key, doc_copy(parent->arena, child));
}

static Doc *add_new(Doc *parent, const char *key, DocType type, double number) {
    Doc *child = doc_add(parent, key, doc_new(parent->arena, type));
    child->number = number;
    return child;
}

static Doc *add_owned(Doc *parent, const char *key, DocType type, const char *text, size_t size) {
    Doc *child = add_new(parent, key, type, 0);
    child->text = text;
    child->count = (uint32_t)size;
    return child;
}

Doc *doc_add_nil(Doc *parent, const char *key) {
    return add_new(parent, key, DOC_NIL, 0);
}

Doc *doc_add_bool(Doc *parent, const char *key, bool value) {
    return add_new(parent, key, DOC_BOOL, value);
}

Doc *doc_add_int(Doc *parent, const char *key, int64_t value) {
    return add_new(parent, key, DOC_INT, (double)value);
}

Doc *doc_add_float(Doc *parent, const char *key, double value) {
    return add_new(parent, key, DOC_FLOAT, value);
}

Doc *doc_add_text(Doc *parent, const char *key, const char *text) {
    if (!text)
        return doc_add_nil(parent, key);
    size_t size = strlen(text);
    return add_owned(parent, key, DOC_TEXT, arena_copy(parent->arena, text, size), size);
}

Doc *doc_add_printf(Doc *parent, const char *key, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = arena_vprintf(parent->arena, format, args);
    va_end(args);
    return add_owned(parent, key, DOC_TEXT, text, strlen(text));
}

Doc *doc_add_bytes(Doc *parent, const char *key, Span bytes) {
    return add_owned(parent, key, DOC_BYTES, arena_copy(parent->arena, bytes.data, bytes.size),
                     bytes.size);
}

Doc *doc_add_point(Doc *parent, const char *key, Vec3 point) {
    Doc *list = doc_add_list(parent, key);
    doc_add_float(list, NULL, point.x);
    doc_add_float(list, NULL, point.y);
    doc_add_float(list, NULL, point.z);
    return list;
}

Doc *doc_add_list(Doc *parent, const char *key) {
    return add_new(parent, key, DOC_LIST, 0);
}

Doc *doc_add_map(Doc *parent, const char *key) {
    return add_new(parent, key, DOC_MAP, 0);
}

Doc *doc_remove(Doc *map, const char *key) {
    Doc *entry = find_entry(map, key), *before = NULL;
    if (!entry)
        return NULL;
    for (Doc *item = map->first; item && item != entry; item = item->next)
        before = item;
    *(before ? &before->next : &map->first) = entry->next;
    if (map->last == entry)
        map->last = before;
    map->count--;
    entry->next = NULL;
    return entry;
}
