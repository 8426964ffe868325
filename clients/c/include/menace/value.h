// Reading what the server sent. No reader fails: a missing key or item is a nil value, and a value
// of another type reads as 0, false or "".
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// An agent's id. 0 is no agent.
typedef uint64_t MenaceId;

// Metres, with z up.
typedef struct {
    double x, y, z;
} MenacePoint;

typedef enum {
    MENACE_NIL,
    MENACE_BOOL,
    MENACE_INT,
    MENACE_FLOAT,
    MENACE_TEXT,
    MENACE_BYTES,
    MENACE_LIST,
    MENACE_MAP,
} MenaceType;

typedef struct MenaceValue {
    MenaceType type;
    uint32_t count;                  // items in a list or map, or bytes at `text`
    double number;                   // BOOL, INT and FLOAT
    const char *text;                // TEXT and BYTES, followed by a NUL
    const char *key;                 // its key, if it is in a map
    const struct MenaceValue *items; // LIST and MAP
} MenaceValue;

const MenaceValue *menace_get(const MenaceValue *map, const char *key);
const MenaceValue *menace_item(const MenaceValue *list, size_t index);
// The items in a list or map.
size_t menace_count(const MenaceValue *value);
bool menace_bool(const MenaceValue *value);
int64_t menace_int(const MenaceValue *value);
MenaceId menace_id(const MenaceValue *value);
double menace_float(const MenaceValue *value);
const char *menace_text(const MenaceValue *value);
MenacePoint menace_point(const MenaceValue *value);

#ifdef __cplusplus
}
#endif
