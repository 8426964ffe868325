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
    uint64_t words[2];
} Cell;

// These fill whole words, so that a cell stays in registers. One that is written in part and then
// copied whole stalls the CPU, which costs more than most queries do.
static inline Cell cell_bool(bool truth) {
    return (Cell){.words = {truth}};
}
static inline Cell cell_symbol(Name symbol) {
    return (Cell){.words = {symbol}};
}
static inline Cell cell_agent(Handle agent) {
    return (Cell){.words = {agent}};
}
static inline Cell cell_number(float number) {
    return (Cell){.words = {maths_bits(number)}};
}
static inline Cell cell_point(Vec3 point) {
    return (Cell){
        .words = {maths_bits(point.x) | (uint64_t)maths_bits(point.y) << 32, maths_bits(point.z)}};
}

typedef struct {
    ValueType type;
    Cell as;
} Value;

// Both 0 for no limit.
typedef struct {
    float least, most;
} ValueRange;

// Finite, so that it saves and hashes as any point does.
static inline Vec3 point_none(void) {
    return (Vec3){1e30f, 0, 0};
}
static inline bool point_is_set(Vec3 point) {
    return point.x < 1e29f;
}

// False for false, 0 and none.
static inline bool value_holds(Value value) {
    uint32_t first = (uint32_t)value.as.words[0];
    switch (value.type) {
    case VALUE_BOOL: return first & 1;
    case VALUE_NUMBER: return maths_from_bits(first) != 0;
    case VALUE_SYMBOL: return first != NAME_NONE;
    case VALUE_AGENT: return first != HANDLE_NONE;
    case VALUE_POINT: return point_is_set((Vec3){maths_from_bits(first), 0, 0});
    default: return false;
    }
}

// Arithmetic saturates here, which keeps every number finite and every point apart from none.
#define VALUE_LARGEST 1e28f

static inline float value_finite(float x) {
    if (__builtin_expect(fabsf(x) <= VALUE_LARGEST, 1))
        return x;
    return x > 0 ? VALUE_LARGEST : x < 0 ? -VALUE_LARGEST : 0;
}

// Each touches only the bytes that the type uses; the rest of a loaded cell is zero.
static inline Cell cell_load(ValueType type, const void *from) {
    if (type == VALUE_BOOL)
        return (Cell){.words = {*(const uint8_t *)from}};
    uint32_t x, y = 0, z = 0;
    memcpy(&x, from, sizeof x);
    if (type == VALUE_POINT) {
        memcpy(&y, (const char *)from + sizeof x, sizeof y);
        memcpy(&z, (const char *)from + 2 * sizeof x, sizeof z);
    }
    return (Cell){.words = {x | (uint64_t)y << 32, z}};
}
static inline void cell_store(ValueType type, void *to, Cell cell) {
    uint32_t first = (uint32_t)cell.words[0], last = (uint32_t)cell.words[1];
    if (type == VALUE_BOOL) {
        *(uint8_t *)to = (uint8_t)first;
    } else if (type == VALUE_POINT) {
        memcpy(to, &cell.words[0], sizeof cell.words[0]);
        memcpy((char *)to + sizeof cell.words[0], &last, sizeof last);
    } else {
        memcpy(to, &first, sizeof first);
    }
}
