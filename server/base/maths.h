// Maths that gives the same bits on every CPU. The simulation uses this, and of libm only sqrtf,
// fabsf, floorf, ceilf and fmodf, which are exact. Angles are degrees: 0 is +x and 90 is +y.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    float x, y;
} Vec2;

typedef struct {
    float x, y, z;
} Vec3;

typedef struct {
    Vec3 low, high;
} Box;

float maths_sin(float degrees);
float maths_cos(float degrees);
// In (-180, 180]; 0 for the zero vector.
float maths_atan2(float y, float x);
float maths_exp(float x);
// 0 where x is not positive.
float maths_log(float x);
float maths_pow(float base, float exponent);
float maths_wrap_far(float degrees); // for maths_wrap

static inline float maths_min(float a, float b) {
    return a < b ? a : b;
}
static inline float maths_max(float a, float b) {
    return a > b ? a : b;
}
// NaN gives `low`.
static inline float maths_clamp(float x, float low, float high) {
    return x > low ? maths_min(x, high) : low;
}

// Those of a positive float sort as it does.
static inline uint32_t maths_bits(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline float maths_from_bits(uint32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

// A choice with no branch, for where one would be mispredicted.
static inline float maths_choose(bool condition, float yes, float no) {
    uint32_t mask = -(uint32_t)condition;
    return maths_from_bits((maths_bits(yes) & mask) | (maths_bits(no) & ~mask));
}

// The same angle in [0, 360).
static inline float maths_wrap(float degrees) {
    if (!(fabsf(degrees) < 360))
        return maths_wrap_far(degrees);
    float angle = maths_choose(degrees < 0, degrees + 360, degrees);
    return angle < 360 ? angle : 0;
}
// The shortest turn from one angle to another, in (-180, 180].
static inline float maths_turn(float from_deg, float to_deg) {
    float turn = maths_wrap(to_deg - from_deg);
    return maths_choose(turn > 180, turn - 360, turn);
}

// Casts that saturate, since CPUs disagree about floats outside an integer's range.
static inline int32_t maths_floor(float x) {
    x = maths_clamp(x, -2e9f, 2e9f);
    int32_t whole = (int32_t)x;
    return whole - ((float)whole > x);
}
static inline int32_t maths_round(float x) {
    return maths_floor(x + 0.5f);
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}
static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}
static inline Vec2 vec2_scale(Vec2 a, float by) {
    return (Vec2){a.x * by, a.y * by};
}
static inline float vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
static inline float vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
static inline float vec2_length(Vec2 a) {
    return sqrtf(vec2_dot(a, a));
}
// The zero vector stays zero.
static inline Vec2 vec2_unit(Vec2 a) {
    float length = vec2_length(a);
    return length > 1e-6f ? vec2_scale(a, 1 / length) : (Vec2){0, 0};
}
Vec2 vec2_heading(float degrees);
static inline float vec2_angle(Vec2 a) {
    return maths_wrap(maths_atan2(a.y, a.x));
}

static inline Vec2 vec3_flat(Vec3 a) {
    return (Vec2){a.x, a.y};
}
static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline Vec3 vec3_scale(Vec3 a, float by) {
    return (Vec3){a.x * by, a.y * by, a.z * by};
}
static inline Vec3 vec3_shift(Vec3 a, Vec2 by) {
    return (Vec3){a.x + by.x, a.y + by.y, a.z};
}
static inline Vec3 vec3_raise(Vec3 a, float by) {
    return (Vec3){a.x, a.y, a.z + by};
}
static inline float vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline float vec3_length(Vec3 a) {
    return sqrtf(vec3_dot(a, a));
}
static inline float vec3_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}
// The way from one point to another, seen from above.
static inline Vec2 vec3_toward(Vec3 from, Vec3 to) {
    return (Vec2){to.x - from.x, to.y - from.y};
}

static inline bool box_holds(Box box, Vec3 at) {
    return at.x >= box.low.x && at.x < box.high.x && at.y >= box.low.y && at.y < box.high.y &&
           at.z >= box.low.z && at.z <= box.high.z;
}
// Whether a segment meets a box and, if `fraction` is not NULL, how far along it first does.
bool box_meets(Box box, Vec3 from, Vec3 to, float *fraction);
