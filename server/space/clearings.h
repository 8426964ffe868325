// Tells in four reads that a box of a grid holds nothing but floor, which settles most short sight
// lines, sounds and steps. It is a summed-area table of the other cells.
#pragma once

#include "base/maths.h"

// Zero for a level that has none: nothing is then known to be clear.
typedef struct {
    uint16_t *sums; // they wrap round, which is harmless in a box of under 65,536 cells
    int stride;
    Vec2 origin, size; // in cells
    float per_m;
} Clearings;

// `cells` are 0 for floor.
Clearings clearings_new(const uint8_t *cells, int width, int height, Vec2 origin, float cell_m);
void clearings_free(Clearings *clearings);

// Whether all is floor in the box round two points, grown by a margin. False if in doubt.
static inline bool clearings_hold(const Clearings *clearings, Vec2 a, Vec2 b, float margin_m) {
    const float rounding = 0.03f, widest = 250; // in cells
    float per_m = clearings->per_m, margin = margin_m * per_m + rounding;
    float x0 = maths_min(a.x, b.x) * per_m - clearings->origin.x - margin;
    float y0 = maths_min(a.y, b.y) * per_m - clearings->origin.y - margin;
    // The other way round, so that a NaN in either point reaches the test.
    float x1 = maths_max(b.x, a.x) * per_m - clearings->origin.x + margin;
    float y1 = maths_max(b.y, a.y) * per_m - clearings->origin.y + margin;
    if (!(x0 >= 0 && y0 >= 0 && x1 < clearings->size.x && y1 < clearings->size.y && x1 >= x0 &&
          y1 >= y0 && x1 - x0 + y1 - y0 < 2 * widest))
        return false;
    int left = (int)x0, right = (int)x1 + 1;
    const uint16_t *top = clearings->sums + (intptr_t)y0 * clearings->stride;
    const uint16_t *bottom = clearings->sums + ((intptr_t)y1 + 1) * clearings->stride;
    return (uint16_t)(bottom[right] - bottom[left] - top[right] + top[left]) == 0;
}
