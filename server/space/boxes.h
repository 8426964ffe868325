// Building boxes up from points and other boxes.
#pragma once

#include "base/maths.h"

#define BOX_EMPTY ((Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline Box box_union(Box a, Box b) {
    return (Box){
        {maths_min(a.low.x, b.low.x), maths_min(a.low.y, b.low.y), maths_min(a.low.z, b.low.z)},
        {maths_max(a.high.x, b.high.x), maths_max(a.high.y, b.high.y),
         maths_max(a.high.z, b.high.z)}};
}

static inline Box box_with(Box box, Vec3 at) {
    return box_union(box, (Box){at, at});
}

// Wider by so much on each side, seen from above.
static inline Box box_widened(Box box, float by_m) {
    return (Box){vec3_shift(box.low, (Vec2){-by_m, -by_m}),
                 vec3_shift(box.high, (Vec2){by_m, by_m})};
}

// Whether they touch, seen from above.
static inline bool boxes_touch(Box a, Box b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

// A box that is turned about its middle.
typedef struct {
    Box box;
    float turn_deg;
} TurnedBox;

// How far a facing is from the nearest of the axes. The choice changes at 45.5 degrees, so that
// rounding cannot decide it for something that was drawn at 45.
static inline float askew_deg(float facing_deg) {
    float off_deg = facing_deg - 90 * (float)maths_floor((facing_deg + 44.5f) / 90);
    return fabsf(off_deg) < 0.01f ? 0 : off_deg;
}

// How far a thing's box is turned. Unless it `turns`, its size is along the nearest axes.
static inline float box_turn_deg(bool turns, float facing_deg) {
    return turns ? facing_deg : askew_deg(facing_deg);
}

// Turned about the upright axis, by the angle of a unit vector.
static inline Vec3 vec3_turned(Vec3 at, Vec2 by) {
    return (Vec3){at.x * by.x - at.y * by.y, at.x * by.y + at.y * by.x, at.z};
}
