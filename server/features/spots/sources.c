#include "features/spots/sources.h"

#include "features/cover/cover.h"
#include "features/spots/doorways.h"
#include "features/spots/legs.h"
#include "sim/perception/known.h"

static const float STOREY_M = 3, MOST_NUDGE_M = 2, LARGEST_M = 1e4f, FEWEST_POINTS = 5;
enum { MAX_STOREYS = 64 };

// One source at work.
typedef struct {
    SpotJudgement *judgement;
    Beliefs *self;
    const SpotSource *source;
    Vec3 centre;
    float radius_m, beyond_m, spacing_m, most_points;
} Maker;

// With no room left, the point furthest from the centre makes way.
static void add(const Maker *maker, SpotPoint point) {
    SpotJudgement *judgement = maker->judgement;
    float distance_m = vec3_distance(point.at, maker->centre);
    if (distance_m > maker->radius_m || distance_m < maker->beyond_m)
        return;
    uint32_t at = judgement->count;
    for (uint32_t i = 0; judgement->count == SPOT_MAX_POINTS - 1 && i < judgement->count; i++) {
        float other_m = vec3_distance(judgement->points[i].at, maker->centre);
        at = other_m > distance_m ? i : at;
        distance_m = maths_max(distance_m, other_m);
    }
    // The last place is kept for the held point.
    judgement->points[at] = point;
    judgement->count += judgement->count < SPOT_MAX_POINTS - 1;
    judgement->memo.steps++;
}

// Adds the nearest place to stand, if there is one within half the spacing.
static void add_standing(const Maker *maker, Vec3 at) {
    const Beliefs *self = maker->self;
    if (space_nearest(self->space, at, self->kind->body.radius_m,
                      maths_min(maker->spacing_m / 2, MOST_NUDGE_M), &at))
        add(maker, (SpotPoint){at});
}

// On every floor within the box's heights.
static void add_column(const Maker *maker, float x, float y, Box box) {
    if (!level_has_storeys(maker->self->defs->level)) {
        add_standing(maker, (Vec3){x, y, 0});
        return;
    }
    float last_z = -SIM_FAR, step_m = maths_max(STOREY_M, (box.high.z - box.low.z) / MAX_STOREYS);
    for (int i = 0; i <= MAX_STOREYS && box.low.z + (float)(i - 1) * step_m < box.high.z; i++) {
        Vec3 floor;
        if (!space_floor(maker->self->space, (Vec3){x, y, box.low.z + (float)i * step_m}, false,
                         &floor) ||
            floor.z < last_z + 1 || floor.z < box.low.z - 0.5f || floor.z > box.high.z)
            continue;
        last_z = floor.z;
        add_standing(maker, floor);
    }
}

static Box overlap(Box a, Box b) {
    return (Box){
        {maths_max(a.low.x, b.low.x), maths_max(a.low.y, b.low.y), maths_max(a.low.z, b.low.z)},
        {maths_min(a.high.x, b.high.x), maths_min(a.high.y, b.high.y),
         maths_min(a.high.z, b.high.z)}};
}

static Box box_round(Vec3 centre, float half_m) {
    Vec3 half = {half_m, half_m, half_m};
    return (Box){vec3_sub(centre, half), vec3_add(centre, half)};
}

// The lattice is fixed to the level, so that its points stay put while the centre moves.
// `share` is how much of the box the shape fills.
static void fill(Maker *maker, Box box, Polygon outline, float share) {
    Box level = level_bounds(maker->self->defs->level);
    float width_m = maths_min(box.high.x - box.low.x, level.high.x - level.low.x);
    float depth_m = maths_min(box.high.y - box.low.y, level.high.y - level.low.y);
    float most = maker->most_points;
    float spacing_m = maths_max(sqrtf(maths_max(width_m * depth_m * share, 0) / most),
                                maths_max(width_m, depth_m) / most);
    spacing_m = maker->spacing_m = maths_max(maker->spacing_m, spacing_m);
    box = overlap(box, level);
    int32_t columns = maths_floor(box.high.x / spacing_m - 0.5f),
            rows = maths_floor(box.high.y / spacing_m - 0.5f);
    for (int32_t row = -maths_floor(0.5f - box.low.y / spacing_m); row <= rows; row++) {
        for (int32_t column = -maths_floor(0.5f - box.low.x / spacing_m); column <= columns;
             column++) {
            Vec3 at = {((float)column + 0.5f) * spacing_m, ((float)row + 0.5f) * spacing_m,
                       maker->centre.z};
            if (vec3_distance(at, maker->centre) <= maker->radius_m && polygon_holds(outline, at))
                add_column(maker, at.x, at.y, box);
        }
    }
}

static void make_disc(Maker *maker) {
    float hole = maths_clamp(maker->beyond_m / maths_max(maker->radius_m, 0.1f), 0, 0.9f);
    fill(maker, box_round(maker->centre, maker->radius_m), (Polygon){0}, 0.79f * (1 - hole * hole));
}

static void make_ring(Maker *maker, float radius_m) {
    const Expr *facing = maker->source->facing;
    float first_deg = facing ? maths_wrap(expr_run(facing, &maker->self->mind).number) : 0;
    float round_m = 6.2831853f * radius_m;
    int32_t count = maths_round(maths_clamp(round_m / maker->spacing_m, 1, maker->most_points));
    maker->spacing_m = maths_max(maker->spacing_m, round_m / (float)count);
    for (int32_t i = 0; i < count; i++)
        add_standing(maker,
                     vec3_shift(maker->centre,
                                vec2_scale(vec2_heading(first_deg + 360 * (float)i / (float)count),
                                           radius_m)));
}

// The first point is `next_m` along it. Returns the same for the leg that follows.
static float add_leg(const Maker *maker, Vec3 from, Vec3 to, float next_m) {
    float leg_m = vec3_distance(from, to);
    while (leg_m > 0 && next_m <= leg_m) {
        add_standing(maker, vec3_add(from, vec3_scale(vec3_sub(to, from), next_m / leg_m)));
        next_m += maker->spacing_m;
    }
    return next_m - leg_m;
}

static void make_route(Maker *maker, const Vec3 *points, uint32_t count) {
    float length_m = 0, next_m = 0;
    for (uint32_t i = 1; i < count; i++)
        length_m += vec3_distance(points[i - 1], points[i]);
    maker->spacing_m = maths_max(maker->spacing_m, length_m / maker->most_points);
    for (uint32_t i = 1; i < count; i++)
        next_m = add_leg(maker, points[i - 1], points[i], next_m);
}

static void make_path(Maker *maker, Vec3 to) {
    if (!point_is_set(to))
        return;
    Legs legs;
    legs_begin(&legs, maker->self, maker->centre, to);
    float next_m = 0;
    // The first search's length is that of the whole way.
    while (legs_next(&legs)) {
        maker->spacing_m = maths_max(maker->spacing_m, legs.path.length_m / maker->most_points);
        next_m = add_leg(maker, legs.from, legs.to, next_m);
    }
}

static void make_cover(Maker *maker, float range_m) {
    const Covers *covers = defs_covers(maker->self->defs);
    maker->radius_m = maths_min(maker->radius_m, range_m);
    POINTS_EACH(point, &covers->index, maker->centre, range_m)
    add(maker, (SpotPoint){point->at, .facing_deg = covers->points[point->item]->facing_deg,
                           .cover = point->item + 1});
}

// Of the places, routes and zones, only that sort which the source names.
static void make_marked(Maker *maker, Name name) {
    const Defs *defs = maker->self->defs;
    SpotSourceType type = maker->source->type;
    for (size_t i = 0; type == SOURCE_PLACES && i < defs->places.count; i++)
        if (defs->places.items[i].type == name)
            add(maker, (SpotPoint){defs->places.items[i].at,
                                   .facing_deg = defs->places.items[i].facing_deg});
    for (size_t i = 0; type == SOURCE_ROUTE && i < defs->routes.count; i++)
        if (defs->routes.items[i].name == name)
            make_route(maker, defs->routes.items[i].points, defs->routes.items[i].count);
    for (size_t i = 0; type == SOURCE_ZONE && i < defs->zones.count; i++)
        if (defs->zones.items[i].name == name)
            fill(maker,
                 overlap(defs->zones.items[i].box, box_round(maker->centre, maker->radius_m)),
                 defs->zones.items[i].outline, 1);
}

static void make_doorways(Maker *maker, Vec3 within) {
    Doorway doorways[MAX_DOORWAYS];
    uint32_t count = point_is_set(within) ? doorways_find(maker->self->space, within, doorways,
                                                          &maker->judgement->memo.steps)
                                          : 0;
    for (uint32_t i = 0; i < count; i++)
        add(maker, (SpotPoint){doorways[i].at, .facing_deg = doorways[i].facing_deg});
}

static bool add_known(void *context, const Known *known) {
    add(context, (SpotPoint){known->at});
    return true;
}

static float metres(const Expr *expr, Mind *mind, float fallback) {
    return expr ? maths_clamp(expr_run(expr, mind).number, 0, LARGEST_M) : fallback;
}

// Returns how far apart its points are, or 0 if they are at fixed places.
static float make(SpotJudgement *judgement, const SpotSource *source) {
    Beliefs *self = judgement->self;
    Mind *mind = &self->mind;
    Maker maker = {judgement, self, source,
                   source->around ? expr_run(source->around, mind).point : self->pose->at,
                   .spacing_m = source->spacing_m};
    // Far from every player, a rougher choice will do.
    maker.most_points = (float)source->points / sqrtf((float)beliefs_slower(self));
    maker.most_points =
        maths_max(maker.most_points, maths_min((float)source->points, FEWEST_POINTS));
    maker.radius_m = metres(source->radius, mind, SIM_FAR);
    maker.beyond_m = metres(source->beyond, mind, 0);
    if (!point_is_set(maker.centre) || vec3_length(maker.centre) > SIM_FAR)
        return 0;
    Cell argument = source->argument ? expr_run(source->argument, mind) : (Cell){0};
    float size_m = maths_clamp(argument.number, 0, LARGEST_M);
    switch (source->type) {
    case SOURCE_DISC: make_disc(&maker); break;
    case SOURCE_RING: make_ring(&maker, size_m); break;
    case SOURCE_GRID: fill(&maker, box_round(maker.centre, size_m / 2), (Polygon){0}, 1); break;
    case SOURCE_PATH: make_path(&maker, argument.point); break;
    case SOURCE_ROUTE:
    case SOURCE_ZONE: make_marked(&maker, argument.symbol); break;
    case SOURCE_PLACES: make_marked(&maker, argument.symbol); return 0;
    case SOURCE_COVER: make_cover(&maker, size_m); return 0;
    case SOURCE_DOORWAYS: make_doorways(&maker, argument.point); return 0;
    case SOURCE_AGENTS:
        known_each(self, &(Sought){argument.symbol, maker.centre, maker.radius_m}, add_known,
                   &maker);
        return 0;
    }
    return maker.spacing_m;
}

void spot_make_points(SpotJudgement *judgement) {
    static const float SAME_M = 0.01f;
    Vec3 held = judgement->question.held;
    float spacing_m = SAME_M, nearest_m = SIM_FAR;
    for (size_t i = 0; i < judgement->rule->sources.count; i++)
        spacing_m = maths_max(spacing_m, make(judgement, &judgement->rule->sources.items[i]));
    for (uint32_t i = 0; point_is_set(held) && i < judgement->count; i++) {
        float distance_m = vec3_distance(judgement->points[i].at, held);
        nearest_m = maths_min(nearest_m, distance_m);
        judgement->held = distance_m < SAME_M ? &judgement->points[i] : judgement->held;
    }
    if (!judgement->held && nearest_m <= spacing_m) {
        judgement->points[judgement->count] = (SpotPoint){held};
        judgement->held = &judgement->points[judgement->count++];
    }
}
