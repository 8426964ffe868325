#include "base/maths.h"

#include <string.h>

static const float RADIANS = 0.017453292519943295f, DEGREES = 57.29577951308232f;
static const float LN_2 = 0.6931471805599453f;

float maths_wrap_far(float degrees) {
    float angle = fmodf(degrees, 360);
    if (angle < 0)
        angle += 360;
    return angle < 360 ? angle : 0;
}

// Taylor series on the nearest quarter turn, so that right angles are exact.
Vec2 vec2_heading(float degrees) {
    float angle = maths_wrap(degrees);
    int quarters = (int)(angle * (1.0f / 90) + 0.5f);
    float x = (angle - 90 * (float)quarters) * RADIANS, xx = x * x;
    float cosine =
        1 + xx * (-1.0f / 2 + xx * (1.0f / 24 + xx * (-1.0f / 720 + xx * (1.0f / 40320))));
    float sine = x + x * xx * (-1.0f / 6 + xx * (1.0f / 120 + xx * (-1.0f / 5040)));
    // A table, since a branch on the quarter would be mispredicted.
    const float turned[] = {sine, cosine, 0 - sine, 0 - cosine};
    return (Vec2){turned[(quarters + 1) & 3], turned[quarters & 3]};
}

float maths_sin(float degrees) {
    return vec2_heading(degrees).y;
}

float maths_cos(float degrees) {
    return vec2_heading(degrees).x;
}

float maths_atan2(float y, float x) {
    float across = fabsf(x), up = fabsf(y);
    if (!(across > 0 || up > 0))
        return 0;
    // Fold into an eighth of a turn, then to within 22.5 degrees, where the series is short.
    float t = maths_min(across, up) / maths_max(across, up), angle;
    bool steep = t > 0.41421356f;
    t = maths_choose(steep, (t - 1) / (t + 1), t);
    angle = maths_choose(steep, 45, 0);
    float tt = t * t;
    angle += DEGREES * t *
             (1 + tt * (-1.0f / 3 +
                        tt * (1.0f / 5 + tt * (-1.0f / 7 + tt * (1.0f / 9 - tt * (1.0f / 11))))));
    angle = maths_choose(up > across, 90 - angle, angle);
    angle = maths_choose(x < 0, 180 - angle, angle);
    return maths_choose((y < 0) & (angle < 180), -angle, angle);
}

float maths_exp(float x) {
    x = maths_clamp(x, -87, 88);
    int32_t twos = maths_round(x / LN_2);
    float rest = x - (float)twos * LN_2, sum = 1, scale;
    for (int term = 7; term > 0; term--)
        sum = 1 + sum * rest / (float)term;
    uint32_t bits = (uint32_t)(twos + 127) << 23;
    memcpy(&scale, &bits, sizeof scale);
    return sum * scale;
}

float maths_log(float x) {
    if (!(x > 0))
        return 0;
    uint32_t bits;
    x = maths_max(x, 1.2e-38f);
    memcpy(&bits, &x, sizeof bits);
    int twos = (int)(bits >> 23) - 127;
    bits = (bits & 0x7fffff) | 127u << 23;
    memcpy(&x, &bits, sizeof x);
    if (x > 1.41421356f) {
        x /= 2;
        twos++;
    }
    float t = (x - 1) / (x + 1), tt = t * t;
    return (float)twos * LN_2 + 2 * t * (1 + tt * (1.0f / 3 + tt * (1.0f / 5 + tt * (1.0f / 7))));
}

float maths_pow(float base, float exponent) {
    if (exponent == 0)
        return 1;
    return base > 0 ? maths_exp(exponent * maths_log(base)) : 0;
}

static bool clip(float low, float high, float from, float to, float *enter, float *leave) {
    float change = to - from;
    if (fabsf(change) < 1e-9f)
        return from >= low && from <= high;
    float a = (low - from) / change, b = (high - from) / change;
    *enter = maths_max(*enter, maths_min(a, b));
    *leave = maths_min(*leave, maths_max(a, b));
    return *enter <= *leave;
}

bool box_meets(Box box, Vec3 from, Vec3 to, float *fraction) {
    float enter = 0, leave = 1;
    bool meets = clip(box.low.x, box.high.x, from.x, to.x, &enter, &leave) &&
                 clip(box.low.y, box.high.y, from.y, to.y, &enter, &leave) &&
                 clip(box.low.z, box.high.z, from.z, to.z, &enter, &leave);
    if (meets && fraction)
        *fraction = enter;
    return meets;
}
