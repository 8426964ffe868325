#include "features/spots/doorways.h"

// A wider stretch is only where the partition has cut open floor in two.
static const float WIDEST_M = 4.2f;
static const float SAMPLE_M = 0.5f, WAIST_M = 1;
enum { MAX_SAMPLES_ACROSS = 200 };

// Crossings into one other area that lie side by side.
typedef struct {
    int32_t area;
    Vec3 sum, first, last;
    Vec2 outwards;
    float count, width_m;
} Stretch;

typedef struct {
    Stretch items[MAX_DOORWAYS];
    uint32_t count;
} Stretches;

static void add_crossing(Stretches *stretches, int32_t area, Vec3 at, Vec2 way) {
    Stretch *stretch = stretches->items, *end = stretch + stretches->count;
    while (stretch != end &&
           (stretch->area != area || vec3_distance(stretch->last, at) > 1.6f * SAMPLE_M))
        stretch++;
    if (stretch == stretches->items + MAX_DOORWAYS)
        return;
    if (stretch == end)
        stretches->items[stretches->count++] = (Stretch){area, .first = at};
    stretch->sum = vec3_add(stretch->sum, at);
    stretch->last = at;
    stretch->outwards = vec2_add(stretch->outwards, way);
    stretch->count++;
    stretch->width_m = vec3_distance(stretch->first, at) + SAMPLE_M;
}

// A shut door does not count as a wall.
static bool is_open_between(const Space *space, Vec3 from, Vec3 to) {
    SpaceHit hit;
    return space_sight(space, vec3_raise(from, WAIST_M), vec3_raise(to, WAIST_M), &hit) ||
           hit.obstacle;
}

static void try_sample(const Space *space, int32_t area, Vec3 at, Stretches *stretches) {
    static const Vec2 ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const Level *level = space_level(space);
    space_floor(space, at, false, &at);
    if (level_area_at(level, at) != area)
        return;
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        Vec3 next = vec3_shift(at, vec2_scale(ways[i], SAMPLE_M));
        int32_t other = level_area_at(level, next);
        if (other >= 0 && other != area && is_open_between(space, at, next))
            add_crossing(stretches, other, vec3_scale(vec3_add(at, next), 0.5f), ways[i]);
    }
}

// Whether something solid stands close by on both sides, as door posts do.
static bool has_posts(const Space *space, Vec3 at, Vec2 outwards) {
    for (int depth = -1; depth <= 1; depth++) {
        Vec3 middle = vec3_shift(at, vec2_scale(outwards, SAMPLE_M * (float)depth));
        Vec2 aside = vec2_scale((Vec2){-outwards.y, outwards.x}, WIDEST_M / 2 + 0.1f);
        if (!is_open_between(space, middle, vec3_shift(middle, aside)) &&
            !is_open_between(space, middle, vec3_shift(middle, vec2_scale(aside, -1))))
            return true;
    }
    return false;
}

uint32_t doorways_find(const Space *space, Vec3 within, Doorway doorways[MAX_DOORWAYS],
                       uint32_t *steps) {
    const Level *level = space_level(space);
    int32_t area = level_area_at(level, within);
    if (area < 0)
        return 0;
    Box box = level_area(level, (uint32_t)area)->bounds;
    int32_t columns =
        maths_round(maths_min((box.high.x - box.low.x) / SAMPLE_M, MAX_SAMPLES_ACROSS));
    int32_t rows = maths_round(maths_min((box.high.y - box.low.y) / SAMPLE_M, MAX_SAMPLES_ACROSS));
    Stretches stretches;
    stretches.count = 0;
    for (int32_t row = 0; row < rows; row++)
        for (int32_t column = 0; column < columns; column++)
            try_sample(space, area,
                       (Vec3){box.low.x + ((float)column + 0.5f) * SAMPLE_M,
                              box.low.y + ((float)row + 0.5f) * SAMPLE_M, within.z},
                       &stretches);
    *steps += (uint32_t)(rows * columns);
    uint32_t count = 0;
    for (const Stretch *stretch = stretches.items; stretch != stretches.items + stretches.count;
         stretch++) {
        Vec3 at = vec3_scale(stretch->sum, 1 / stretch->count);
        if (stretch->width_m <= WIDEST_M && has_posts(space, at, vec2_unit(stretch->outwards)))
            doorways[count++] = (Doorway){at, vec2_angle(stretch->outwards)};
    }
    return count;
}
