// The keys that a YAML map may have, as a table. One table reads the map into a struct, refuses
// unknown keys with the nearest right one, and gives the JSON Schema and the reference.
#pragma once

#include "load/loader.h"

#include <stddef.h>

typedef enum {
    KEY_BOOL,   // bool
    KEY_INT,    // int32_t, within [least, most]
    KEY_NUMBER, // float, within [least, most]
    KEY_TEXT,   // const char *
    KEY_NAME,   // Name
    KEY_CHOICE, // an int or an enum: the index in `choices`
    KEY_STRUCT, // a struct that `keys` describes; its fallbacks apply even if the key is absent
    // The rest store the `const Doc *`, or NULL, for the caller to compile. `keys`, if set,
    // describes the maps within, for the schema alone.
    KEY_POINT, // [x, y] or [x, y, z]
    KEY_WORDS, // a list of words; one word alone is made a list
    KEY_EXPR,  // an expression
    KEY_CALLS, // a list of actions; one alone is made a list
    KEY_LIST,  // a list
    KEY_NAMED, // a map whose keys are the designer's own names
    KEY_ANY,   // anything
} KeyType;

typedef struct Key Key;
struct Key {
    const char *name; // NULL ends the table
    KeyType type;
    size_t offset;
    const char *doc;
    const char *fallback;       // a scalar, as it would be typed; NULL leaves the member as it was
    double least, most;         // both 0 for no limit but the general one, a million either way
    const char *const *choices; // ended by NULL
    const Key *keys;
    bool required;
};

// A table's entry: KEY(Cone, range_m, "range", KEY_NUMBER, "How far.", .fallback = "10", .most =
// 500)
#define KEY(Struct, member, key_name, key_type, ...) \
    { .name = key_name, .type = key_type, .offset = offsetof(Struct, member), .doc = __VA_ARGS__ }

// `map` may be NULL or nil, for all the fallbacks. `what` names it in messages: "a cone".
// Returns false if anything was reported.
bool keys_read(Loader *loader, const Doc *map, const Key *keys, const char *what, void *out);
