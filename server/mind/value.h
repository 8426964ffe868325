// The values that expressions compute and blackboards hold.
#pragma once

#include "base/layout.h"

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
