#include "space/polygon.h"

#include "base/sort.h"

enum { MOST_DRAWS = 2000, MOST_STEPS = 1024 };
#define STEP_M 0.5f

// Whether a side crosses the line at `y`, and where.
static bool crosses(Polygon polygon, uint32_t side, float y, float *x) {
    Vec2 a = polygon.corners[side], b = polygon.corners[(side + 1) % polygon.count];
    if ((a.y <= y) == (b.y <= y))
        return false;
    *x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
    return true;
}

bool polygon_holds(Polygon polygon, Vec3 at) {
    bool inside = !polygon.count;
    float x;
    for (uint32_t i = 0; i < polygon.count; i++)
        inside ^= crosses(polygon, i, at.y, &x) && x <= at.x;
    return inside;
}

bool polygon_draw(Polygon polygon, Box box, Random *random, Vec3 *at) {
    for (int i = 0; i < MOST_DRAWS; i++) {
        at->x = random_between(random, box.low.x, box.high.x);
        at->y = random_between(random, box.low.y, box.high.y);
        if (polygon_holds(polygon, *at))
            return true;
    }
    return false;
}

static bool is_less(const void *a, const void *b, const void *context) {
    (void)context;
    return *(const float *)a < *(const float *)b;
}

size_t polygon_crossings(Polygon polygon, float y, float *crossings) {
    size_t count = 0;
    for (uint32_t i = 0; i < polygon.count; i++)
        count += crosses(polygon, i, y, &crossings[count]);
    SORT(crossings, count, is_less, NULL);
    return count;
}

// A strip ends at the next corner, so that sides along x and y are followed exactly.
static float strip_end(Polygon polygon, float from, float most) {
    for (uint32_t i = 0; i < polygon.count; i++)
        if (polygon.corners[i].y > from)
            most = maths_min(most, polygon.corners[i].y);
    return most;
}

static bool cover_strip(Polygon polygon, Box strip, bool (*visit)(void *, Box), void *context) {
    float crossings[POLYGON_MAX_CORNERS];
    size_t count = polygon_crossings(polygon, (strip.low.y + strip.high.y) / 2, crossings);
    for (size_t i = 0; i + 1 < count; i += 2) {
        Box box = strip;
        box.low.x = maths_max(crossings[i], strip.low.x);
        box.high.x = maths_min(crossings[i + 1], strip.high.x);
        if (box.low.x < box.high.x && !visit(context, box))
            return false;
    }
    return true;
}

void polygon_boxes(Polygon polygon, Box box, bool (*visit)(void *context, Box box), void *context) {
    if (!polygon.count) {
        visit(context, box);
        return;
    }
    float step_m = maths_max(STEP_M, (box.high.y - box.low.y) / MOST_STEPS);
    for (Box strip = box; strip.low.y < box.high.y; strip.low.y = strip.high.y) {
        // Far from the origin, half a metre would be lost in rounding.
        float most = strip.low.y + maths_max(step_m, fabsf(strip.low.y) * 1e-6f);
        strip.high.y = strip_end(polygon, strip.low.y, maths_min(most, box.high.y));
        if (!cover_strip(polygon, strip, visit, context))
            return;
    }
}

Polygon polygon_of_box(Box box, float turn_deg, Vec2 corners[4]) {
    Vec3 middle = vec3_scale(vec3_add(box.low, box.high), 0.5f), half = vec3_sub(box.high, middle);
    for (int i = 0; i < 4; i++) {
        Vec3 out = {i == 1 || i == 2 ? half.x : -half.x, i < 2 ? -half.y : half.y};
        corners[i] = vec3_flat(vec3_add(middle, vec3_turned(out, vec2_heading(turn_deg))));
    }
    return (Polygon){corners, 4};
}

Box polygon_bounds(Polygon polygon, float low_z, float high_z) {
    Box box = BOX_EMPTY;
    for (uint32_t i = 0; i < polygon.count; i++)
        box = box_with(box, (Vec3){polygon.corners[i].x, polygon.corners[i].y, low_z});
    box.high.z = high_z;
    return box;
}
