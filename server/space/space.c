// Hands each query to the level's back end, and lays the world's obstacles over the answer.
#include "space/backend.h"

#define ON_FLOOR_M 0.3f
#define SMALL_BOX_M2 64.0f

void level_free(Level *level) {
    if (level) {
        for (uint32_t i = 0; i < level->size_count; i++) {
            level_free(level->sizes[i]);
        }
        LIST_FREE(level->hops);
        joined_areas_free(&level->joined);
        level->backend->level_free(level);
    }
}

Box level_bounds(const Level *level) {
    return level->bounds;
}

bool level_has_storeys(const Level *level) {
    return level->has_storeys;
}

uint32_t level_size_count(const Level *level) {
    return level->size_count + 1;
}

Doc *level_describe(const Level *level, Arena *arena) {
    return level->backend->describe(level, arena);
}

float level_light(const Level *level, Vec3 at) {
    return level->backend->light(level, at);
}

uint32_t level_island(const Level *level, Vec3 at) {
    return level->backend->island(level, at);
}

uint32_t level_main_island(const Level *level) {
    return level->main_island;
}

void level_set_main_island(Level *level, Vec3 at) {
    uint32_t island = level_island(level, at);
    level->main_island = island ? island : level->main_island;
}

const Hop *level_hops(const Level *level, uint32_t *count) {
    *count = (uint32_t)level->hops.count;
    return level->hops.items;
}

size_t level_cut_off(const Level *level, LevelIsland *islands, size_t most) {
    return level->backend->cut_off ? level->backend->cut_off(level, islands, most) : 0;
}

uint32_t level_area_count(const Level *level) {
    return level->area_count;
}

const LevelArea *level_area(const Level *level, uint32_t index) {
    return index < level->area_count ? &level->areas[index] : NULL;
}

int32_t level_area_at(const Level *level, Vec3 at) {
    return level->backend->area_at(level, at);
}

const LevelCover *level_cover(const Level *level, uint32_t *count) {
    *count = level->cover_count;
    return level->cover;
}

Space *space_new(const Level *level) {
    Space *space = level->backend->space_new(level);
    space->level = level;
    for (uint32_t i = 0; i < level->size_count; i++) {
        space->sizes[i] = space_new(level->sizes[i]);
    }
    return space;
}

void space_free(Space *space) {
    if (space) {
        for (uint32_t i = 0; i < space->level->size_count; i++) {
            space_free(space->sizes[i]);
        }
        obstacles_free(&space->obstacles);
        obstacles_free(&space->patches);
        islands_free(&space->islands);
        joined_areas_free(&space->joined);
        LIST_FREE(space->links);
        LIST_FREE(space->changed);
        LIST_FREE(space->fresh);
        space->level->backend->space_free(space);
    }
}

const Level *space_level(const Space *space) {
    return space->level;
}

// Below 1 if the body fits, and the nearer to 1 the more snugly.
static float tightness(const Level *level, float radius_m, float height_m) {
    return maths_max(SPACE_SQUEEZE * radius_m / level->most_radius_m,
                     SPACE_STOOP * height_m / level->most_height_m);
}

// The smallest class that the body fits or, if it fits none, the one that it comes nearest to.
static const Space *choose_size(const Space *space, float radius_m, float height_m) {
    const float fits = 1.001f;
    const Space *best = space;
    if (height_m <= 0) {
        radius_m = maths_max(radius_m, space->level->most_radius_m);
        height_m = space->level->most_height_m;
    }
    for (uint32_t i = 0; i < space->level->size_count; i++) {
        const Level *own = space->sizes[i]->level, *held = best->level;
        float tight = tightness(own, radius_m, height_m),
              least = tightness(held, radius_m, height_m);
        if (least > fits ? tight < least
                         : tight <= fits && own->most_radius_m * own->most_height_m <
                                                held->most_radius_m * held->most_height_m) {
            best = space->sizes[i];
        }
    }
    return best;
}

const Space *space_for_size(const Space *space, float radius_m, float height_m) {
    return space->level->size_count ? choose_size(space, radius_m, height_m) : space;
}

bool space_floor(const Space *space, Vec3 at, bool lowest, Vec3 *floor) {
    bool found = space->level->backend->floor(space, at, lowest, floor);
    // A small body can stand where the usual one cannot: in a duct, or under a table.
    for (uint32_t i = 0;
         i < space->level->size_count && (!found || (!lowest && floor->z - at.z > ON_FLOOR_M));
         i++) {
        Vec3 other;
        if (space_floor(space->sizes[i], at, lowest, &other) &&
            (!found || fabsf(other.z - at.z) < ON_FLOOR_M)) {
            *floor = other;
            found = true;
        }
    }
    return found;
}

bool space_nearest(const Space *space, Vec3 at, float radius_m, float range_m, Vec3 *found) {
    return space->level->backend->nearest(space_for_size(space, radius_m, 0), at, radius_m, range_m,
                                          found);
}

float space_line_cost(const Space *space, Vec3 from, Vec3 to, const float *prices) {
    return prices && space->patches.all.count
               ? space->level->backend->line_cost(space, from, to, prices)
               : vec3_distance(from, to);
}

// Only forbidden floor costs more than SPACE_MOST_PRICE.
bool space_forbids(const Space *space, Vec3 at, const float *prices) {
    const float step_m = 0.05f;
    return prices && space_line_cost(space, at, vec3_shift(at, (Vec2){step_m, 0}), prices) >
                         1.5f * step_m * SPACE_MOST_PRICE;
}

static inline __attribute__((always_inline)) bool in_a_clearing(const Space *space, Vec3 from,
                                                                Vec3 to, float margin_m) {
    const Clearings *clearings = &space->level->clearings;
    Vec2 a = vec3_flat(from), b = vec3_flat(to);
    // One box is much the cheaper, and seldom holds more than a short line does.
    return (fabsf((a.x - b.x) * (a.y - b.y)) < SMALL_BOX_M2 &&
            clearings_hold(clearings, a, b, margin_m)) ||
           clearings_hold_line(clearings, a, b, margin_m);
}

bool space_straight(const Space *space, Vec3 from, Vec3 to, float radius_m) {
    return (!space->obstacles.feet_count && in_a_clearing(space, from, to, radius_m)) ||
           space->level->backend->straight(space_for_size(space, radius_m, 0), from, to, radius_m);
}

Vec3 space_slide(const Space *space, Vec3 from, Vec2 step, float radius_m) {
    Vec3 to = {from.x + step.x, from.y + step.y, 0};
    return !space->obstacles.feet_count && clearings_hold(&space->level->clearings, vec3_flat(from),
                                                          vec3_flat(to), radius_m)
               ? to
               : space->level->backend->slide(space_for_size(space, radius_m, 0), from, step,
                                              radius_m);
}

static bool apart(Box box, Vec3 from, Vec3 to) {
    return maths_max(from.x, to.x) < box.low.x || maths_min(from.x, to.x) > box.high.x ||
           maths_max(from.y, to.y) < box.low.y || maths_min(from.y, to.y) > box.high.y;
}

// The ends are put in order so that rounding cannot make the answer differ with the direction.
static bool lies_between(const Obstacle *obstacle, Vec3 from, Vec3 to) {
    Box box = obstacle->given.box;
    from = obstacle_local(obstacle, from);
    to = obstacle_local(obstacle, to);
    if (apart(box, from, to) || box_holds(box, from) || box_holds(box, to)) {
        return false;
    }
    bool ordered = from.x < to.x || (from.x == to.x && from.y <= to.y);
    return box_meets(box, ordered ? from : to, ordered ? to : from, NULL);
}

static __attribute__((noinline)) bool sight_past_obstacles(const Space *space, Vec3 from, Vec3 to,
                                                           bool clear, SpaceHit *hit) {
    ObstacleWalk walk = obstacles_near(&space->obstacles, from, to, 0);
    for (const Obstacle *obstacle; (obstacle = obstacles_next(&walk));) {
        const SpaceObstacle *given = &obstacle->given;
        if (!given->stops_sight || !lies_between(obstacle, from, to)) {
            continue;
        }
        if (!hit) {
            return false;
        }
        float fraction = 0;
        box_meets(given->box, obstacle_local(obstacle, from), obstacle_local(obstacle, to),
                  &fraction);
        Vec3 at = vec3_add(from, vec3_scale(vec3_sub(to, from), fraction));
        if (clear || vec3_distance(from, at) < vec3_distance(from, hit->at)) {
            const char *what = given->gate == SPACE_GATE_DOOR ? "a closed door" : "an obstacle";
            *hit = (SpaceHit){at, what, given->id};
        }
        clear = false;
    }
    return clear;
}

bool space_sight(const Space *space, Vec3 from, Vec3 to, SpaceHit *hit) {
    bool clear = in_a_clearing(space, from, to, 0) ||
                 space->level->backend->sight(space->level, from, to, hit);
    if (space->obstacles.sight_count == 0 || (!clear && !hit)) {
        return clear;
    }
    return sight_past_obstacles(space, from, to, clear, hit);
}

static __attribute__((noinline)) int add_mufflers(const Space *space, Vec3 from, Vec3 to, int count,
                                                  int most) {
    ObstacleWalk walk = obstacles_near(&space->obstacles, from, to, 0);
    for (const Obstacle *obstacle; count < most && (obstacle = obstacles_next(&walk));) {
        count += obstacle->given.muffles && lies_between(obstacle, from, to);
    }
    return count;
}

int space_barriers(const Space *space, Vec3 from, Vec3 to, int most) {
    int count = in_a_clearing(space, from, to, 0)
                    ? 0
                    : space->level->backend->barriers(space->level, from, to, most);
    return space->obstacles.muffle_count ? add_mufflers(space, from, to, count, most) : count;
}
