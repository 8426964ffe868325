// Tells in four reads that a box of a grid holds nothing but floor, which settles most short sight
// lines, sounds and steps. It is a summed-area table of the other cells.
#pragma once

#include "base/maths.h"

// Zero for a level that has none: nothing is then known to be clear.
typedef struct {
    uint16_t *sums; // they wrap round, which is harmless in a box of under 65,536 cells
    int stride;
    Vec2 origin, size; // in its own cells, which may be blocks of the grid's
    float per_m;
} Clearings;

// `cells` are 0 for floor.
Clearings clearings_new(const uint8_t *cells, int width, int height, Vec2 origin, float cell_m);
void clearings_free(Clearings *clearings);

// More than rounding can lose, in cells.
#define CLEARINGS_DOUBT 0.03f

// Whether a box, in cells, is within the table and small enough for its sums. False for NaN.
static inline bool clearings_cover(const Clearings *clearings, Vec2 low, Vec2 high) {
    return low.x >= 0 && low.y >= 0 && high.x < clearings->size.x && high.y < clearings->size.y &&
           high.x - low.x + high.y - low.y < 500;
}

// How many cells are not floor, from `left` and `top` up to but not including `right` and `bottom`.
// The last two are offsets of rows.
static inline uint16_t clearings_count(const uint16_t *sums, uint32_t left, uint32_t right,
                                       uint32_t top, uint32_t bottom) {
    return (uint16_t)(sums[bottom + right] - sums[bottom + left] - sums[top + right] +
                      sums[top + left]);
}

// Whether all is floor in the box round two points, grown by a margin. False if in doubt.
static inline bool clearings_hold(const Clearings *clearings, Vec2 a, Vec2 b, float margin_m) {
    float per_m = clearings->per_m, margin = maths_max(margin_m, 0) * per_m + CLEARINGS_DOUBT;
    Vec2 middle = vec2_sub(vec2_scale(vec2_add(a, b), per_m / 2), clearings->origin);
    Vec2 half = {fabsf(b.x - a.x) * (per_m / 2) + margin, fabsf(b.y - a.y) * (per_m / 2) + margin};
    Vec2 low = vec2_sub(middle, half), high = vec2_add(middle, half);
    return clearings_cover(clearings, low, high) &&
           !clearings_count(clearings->sums, (uint32_t)(int)low.x, (uint32_t)((int)high.x + 1),
                            (uint32_t)((int)low.y * clearings->stride),
                            (uint32_t)(((int)high.y + 1) * clearings->stride));
}

// The same for a box round each quarter of a line, which together fit it much more closely.
static inline __attribute__((always_inline)) bool
clearings_hold_line(const Clearings *clearings, Vec2 a, Vec2 b, float margin_m) {
    typedef float Four __attribute__((vector_size(16)));
    typedef int32_t FourInts __attribute__((vector_size(16)));
    float per_m = clearings->per_m, margin = maths_max(margin_m, 0) * per_m + CLEARINGS_DOUBT;
    Vec2 middle = vec2_sub(vec2_scale(vec2_add(a, b), per_m / 2), clearings->origin);
    Vec2 eighth = vec2_scale(vec2_sub(b, a), per_m / 8);
    Vec2 half = {fabsf(eighth.x) + margin, fabsf(eighth.y) + margin};
    Vec2 all = {4 * fabsf(eighth.x) + margin + CLEARINGS_DOUBT,
                4 * fabsf(eighth.y) + margin + CLEARINGS_DOUBT};
    if (!clearings_cover(clearings, vec2_sub(middle, all), vec2_add(middle, all)))
        return false;
    Four x = middle.x + (Four){-3, -1, 1, 3} * eighth.x,
         y = middle.y + (Four){-3, -1, 1, 3} * eighth.y;
    FourInts left = __builtin_convertvector(x - half.x, FourInts),
             right = __builtin_convertvector(x + half.x, FourInts) + 1,
             top = __builtin_convertvector(y - half.y, FourInts) * clearings->stride,
             bottom = (__builtin_convertvector(y + half.y, FourInts) + 1) * clearings->stride;
    uint16_t any = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        any |= clearings_count(clearings->sums, (uint32_t)left[i], (uint32_t)right[i],
                               (uint32_t)top[i], (uint32_t)bottom[i]);
    return !any;
}
