// A tree of plain values in an arena: what YAML, JSON and MessagePack are read into and written
// from. Every reader takes NULL as a missing value, so lookups chain without checks.
#pragma once

#include "base/arena.h"
#include "base/bytes.h"
#include "base/maths.h"

enum { DOC_MAX_DEPTH = 64 }; // parsers refuse deeper nesting, so walks may recurse

typedef enum {
    DOC_NIL,
    DOC_BOOL,
    DOC_INT,
    DOC_FLOAT,
    DOC_TEXT,
    DOC_BYTES,
    DOC_LIST,
    DOC_MAP,
    DOC_PACKED // a long list that is only passed on, as MessagePack in `text`: see doc_pack.h
} DocType;

typedef struct Doc Doc;
struct Doc {
    DocType type;
    uint32_t count;   // children, or the bytes of `text`
    const char *text; // TEXT and BYTES, NUL-terminated; for any other YAML scalar, as it was typed
    double number;    // BOOL, INT and FLOAT; integers are exact up to 2^53
    const char *key;  // in a map
    Where where, key_where;
    Doc *first, *last, *next;
    Arena *arena;
};

#define DOC_EACH(item, doc) for (const Doc *(item) = doc_first(doc); (item); (item) = (item)->next)

static inline const Doc *doc_first(const Doc *doc) {
    return doc ? doc->first : NULL;
}
static inline bool doc_is(const Doc *doc, DocType type) {
    return doc && doc->type == type;
}
static inline bool doc_is_number(const Doc *doc) {
    return doc_is(doc, DOC_INT) || doc_is(doc, DOC_FLOAT);
}

// A map's value, ignoring the key's letter case. NULL if it is absent or nil.
const Doc *doc_get(const Doc *map, const char *key);
const Doc *doc_at(const Doc *list, size_t index);
double doc_number(const Doc *doc, double fallback);
// Where true or false is wanted, the words yes, on, no and off are taken too.
bool doc_is_bool(const Doc *doc);
bool doc_bool(const Doc *doc, bool fallback);
const char *doc_text(const Doc *doc, const char *fallback);
// Reads [x, y] or [x, y, z], if finite. Returns how many numbers there were, or 0.
int doc_point(const Doc *doc, Vec3 *point);
// "a number", "a list" and so on, for messages.
const char *doc_type_name(const Doc *doc);
// Maps are equal whatever the order of their keys; an integer equals the same float.
bool doc_equal(const Doc *a, const Doc *b);

Doc *doc_new(Arena *arena, DocType type);
Doc *doc_copy(Arena *arena, const Doc *doc);

// Each appends to a map or, with a NULL key, to a list, and returns the new child. Text and bytes
// are copied; the key is not, so it must outlive the tree. Keys are not checked for repeats.
Doc *doc_add(Doc *parent, const char *key, Doc *child); // `child` must be in no other tree
Doc *doc_add_copy(Doc *parent, const char *key, const Doc *child);
Doc *doc_add_nil(Doc *parent, const char *key);
Doc *doc_add_bool(Doc *parent, const char *key, bool value);
Doc *doc_add_int(Doc *parent, const char *key, int64_t value);
Doc *doc_add_float(Doc *parent, const char *key, double value);
Doc *doc_add_text(Doc *parent, const char *key, const char *text); // nil for NULL
Doc *doc_add_printf(Doc *parent, const char *key, const char *format, ...) PRINTF_LIKE(3, 4);
Doc *doc_add_bytes(Doc *parent, const char *key, Span bytes);
Doc *doc_add_point(Doc *parent, const char *key, Vec3 point);
Doc *doc_add_list(Doc *parent, const char *key);
Doc *doc_add_map(Doc *parent, const char *key);
// Unlinks a map's entry, nil or not, and returns it; NULL if there is none.
Doc *doc_remove(Doc *map, const char *key);
