// The values that expressions compute and blackboards hold.
#pragma once

#include "base/layout.h"

#include <string.h>

typedef enum {
    VALUE_NONE, // no value: a parameter left out
    VALUE_BOOL,
    VALUE_NUMBER,
    VALUE_SYMBOL,
    VALUE_AGENT,
    VALUE_POINT,
} ValueType;

// Expressions are typed on load, so a cell needs no tag. A blackboard stores only the member in
// use. `none` is NAME_NONE, HANDLE_NONE or point_none(), and is false in a condition.
typedef union {
    bool truth;
    float number; // always finite
    Name symbol;
    Handle agent;
    Vec3 point;
} Cell;

typedef struct {
    ValueType type;
    Cell as;
} Value;

// Finite, so that it saves and hashes as any point does.
static inline Vec3 point_none(void) {
    return (Vec3){1e30f, 0, 0};
}
static inline bool point_is_set(Vec3 point) {
    return point.x < 1e29f;
}

// Arithmetic saturates here, which keeps every number finite and every point apart from none.
#define VALUE_LARGEST 1e28f

static inline float value_finite(float x) {
    if (fabsf(x) <= VALUE_LARGEST)
        return x;
    return x > 0 ? VALUE_LARGEST : x < 0 ? -VALUE_LARGEST : 0;
}

// Each touches only the bytes that the type uses; the rest of a loaded cell is zero.
static inline Cell cell_load(ValueType type, const void *from) {
    Cell cell = {.point = {0, 0, 0}};
    if (type == VALUE_POINT)
        memcpy(&cell.point, from, sizeof cell.point);
    else if (type == VALUE_BOOL)
        memcpy(&cell.truth, from, sizeof cell.truth);
    else
        memcpy(&cell.symbol, from, sizeof cell.symbol);
    return cell;
}
static inline void cell_store(ValueType type, void *to, Cell cell) {
    if (type == VALUE_POINT)
        memcpy(to, &cell.point, sizeof cell.point);
    else if (type == VALUE_BOOL)
        memcpy(to, &cell.truth, sizeof cell.truth);
    else
        memcpy(to, &cell.symbol, sizeof cell.symbol);
}
