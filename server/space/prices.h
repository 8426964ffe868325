// What floor costs to cross. Floor carries marks (mud, road, lit), one bit each, and a body has a
// price for each mark: a multiple of the distance, or SPACE_FORBIDDEN.
#pragma once

#include "base/maths.h"

enum { SPACE_MAX_MARKS = 16 };
typedef uint16_t FloorMarks;

#define SPACE_FORBIDDEN 1e6f
#define SPACE_LEAST_PRICE 0.05f
#define SPACE_MOST_PRICE 1000.0f
// A body never enters forbidden floor. One that is on it already pays this, so it leaves quickly.
#define SPACE_ESCAPE_PRICE 2000.0f

// The prices of several marks multiply. `prices` may be NULL.
static inline float price_of(const float *prices, FloorMarks marks) {
    float price = 1;
    for (unsigned left = prices ? marks : 0; left; left &= left - 1) {
        float own = prices[__builtin_ctz(left)];
        if (own >= SPACE_FORBIDDEN)
            return SPACE_ESCAPE_PRICE;
        price *= maths_max(own, SPACE_LEAST_PRICE);
    }
    return maths_min(price, SPACE_MOST_PRICE);
}

static inline bool price_forbids(float from_price, float to_price) {
    return to_price == SPACE_ESCAPE_PRICE && from_price != SPACE_ESCAPE_PRICE;
}

// No floor costs less.
static inline float price_least(const float *prices) {
    float least = 1;
    for (int i = 0; prices && i < SPACE_MAX_MARKS; i++)
        least *= maths_clamp(prices[i], SPACE_LEAST_PRICE, 1);
    return least;
}
