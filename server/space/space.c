// Hands each query to the level's back end, and lays the world's obstacles over the answer.
#include "space/backend.h"

#include <string.h>

void level_free(Level *level) {
    if (level) {
        level->backend->level_free(level);
    }
}

Box level_bounds(const Level *level) {
    return level->bounds;
}

bool level_has_storeys(const Level *level) {
    return level->has_storeys;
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

uint32_t level_largest_island(const Level *level) {
    return level->largest_island;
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
    return space;
}

void space_free(Space *space) {
    if (space) {
        obstacles_free(&space->obstacles);
        space->level->backend->space_free(space);
    }
}

const Level *space_level(const Space *space) {
    return space->level;
}

static bool boxes_equal(Box a, Box b) {
    return a.low.x == b.low.x && a.low.y == b.low.y && a.low.z == b.low.z && a.high.x == b.high.x &&
           a.high.y == b.high.y && a.high.z == b.high.z;
}

static bool same_for_feet(const Obstacle *a, const Obstacle *b) {
    return a->given.stops_feet == b->given.stops_feet &&
           (!a->given.stops_feet || (a->given.id == b->given.id && a->given.gate == b->given.gate &&
                                     boxes_equal(a->footprint, b->footprint)));
}

void space_set_obstacles(Space *space, const SpaceObstacle *obstacles, size_t count) {
    const SpaceBackend *backend = space->level->backend;
    Obstacles *kept = &space->obstacles;
    uint32_t feet_before = kept->feet_count;
    bool changed = false;
    LIST_RESERVE(kept->all, count + 1);
    for (size_t i = 0; i < count; i++) {
        ASSERT(obstacles[i].id != 0);
        Obstacle obstacle = {obstacles[i], obstacles[i].box};
        if (obstacle.given.stops_feet && backend->footprint) {
            obstacle.footprint = backend->footprint(space->level, obstacle.given.box);
            obstacle.given.stops_feet = obstacle.footprint.low.x < obstacle.footprint.high.x;
        }
        if (!obstacle.given.stops_feet) {
            obstacle.footprint = obstacle.given.box;
        }
        changed |= i < kept->all.count && !same_for_feet(&kept->all.items[i], &obstacle);
        kept->all.items[i] = obstacle;
    }
    kept->all.count = count;
    obstacles_index(kept);
    if (changed || kept->feet_count != feet_before) {
        backend->obstacles_changed(space);
    }
}

uint32_t space_feet_hash(const Space *space) {
    return space->obstacles.feet_hash;
}

bool space_floor(const Space *space, Vec3 at, bool lowest, Vec3 *floor) {
    return space->level->backend->floor(space, at, lowest, floor);
}

bool space_nearest(const Space *space, Vec3 at, float radius_m, float range_m, Vec3 *found) {
    return space->level->backend->nearest(space, at, radius_m, range_m, found);
}

static inline __attribute__((always_inline)) bool in_a_clearing(const Space *space, Vec3 from,
                                                                Vec3 to, float margin_m) {
    return clearings_hold_line(&space->level->clearings, vec3_flat(from), vec3_flat(to), margin_m);
}

bool space_straight(const Space *space, Vec3 from, Vec3 to, float radius_m) {
    return (!space->obstacles.feet_count && in_a_clearing(space, from, to, radius_m)) ||
           space->level->backend->straight(space, from, to, radius_m);
}

Vec3 space_slide(const Space *space, Vec3 from, Vec2 step, float radius_m) {
    Vec3 to = {from.x + step.x, from.y + step.y, 0};
    return !space->obstacles.feet_count && clearings_hold(&space->level->clearings, vec3_flat(from),
                                                          vec3_flat(to), radius_m)
               ? to
               : space->level->backend->slide(space, from, step, radius_m);
}

static bool apart(Box box, Vec3 from, Vec3 to) {
    return maths_max(from.x, to.x) < box.low.x || maths_min(from.x, to.x) > box.high.x ||
           maths_max(from.y, to.y) < box.low.y || maths_min(from.y, to.y) > box.high.y;
}

// The ends are put in order so that rounding cannot make the answer differ with the direction.
static bool lies_between(Box box, Vec3 from, Vec3 to) {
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
        if (!given->stops_sight || !lies_between(given->box, from, to)) {
            continue;
        }
        if (!hit) {
            return false;
        }
        float fraction = 0;
        box_meets(given->box, from, to, &fraction);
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
        count += obstacle->given.muffles && lies_between(obstacle->given.box, from, to);
    }
    return count;
}

int space_barriers(const Space *space, Vec3 from, Vec3 to, int most) {
    int count = in_a_clearing(space, from, to, 0)
                    ? 0
                    : space->level->backend->barriers(space->level, from, to, most);
    return space->obstacles.muffle_count ? add_mufflers(space, from, to, count, most) : count;
}

// Where the feet of a body that touches the box can be: under its top, and within a body's height
// of its bottom.
static Box grown(Box box, float by_m) {
    return (Box){{box.low.x - by_m, box.low.y - by_m, box.low.z - 1.5f},
                 {box.high.x + by_m, box.high.y + by_m, box.high.z - 0.1f}};
}

static bool body_meets(Box footprint, const SpaceRoute *route, float *fraction) {
    Box reach = grown(footprint, route->radius_m);
    if (apart(reach, route->from, route->to) ||
        !box_meets(reach, route->from, route->to, fraction)) {
        return false;
    }
    // One that touches already is free to leave.
    return *fraction > 0 || box_meets(grown(footprint, 0), route->from, route->to, NULL);
}

bool space_blocker(const Space *space, const SpaceRoute *route, bool through_gates,
                   SpaceBlock *block) {
    if (space->obstacles.feet_count == 0) {
        return false;
    }
    const SpaceObstacle *first = NULL;
    float nearest = 0;
    ObstacleWalk walk = obstacles_near(&space->obstacles, route->from, route->to, route->radius_m);
    for (const Obstacle *obstacle; (obstacle = obstacles_next(&walk));) {
        const SpaceObstacle *given = &obstacle->given;
        float fraction;
        if (given->stops_feet && !(through_gates && obstacle_lets_pass(given, route)) &&
            body_meets(obstacle->footprint, route, &fraction) &&
            (!first || fraction < nearest || (fraction == nearest && given->id < first->id))) {
            first = given;
            nearest = fraction;
        }
    }
    if (first) {
        *block = (SpaceBlock){first->id, obstacle_lets_pass(first, route),
                              nearest * vec3_distance(route->from, route->to)};
    }
    return first != NULL;
}

SpaceSearch *space_search_new(const Space *space) {
    SpaceSearch *search = space->level->backend->search_new(space);
    search->backend = space->level->backend;
    return search;
}

void space_search_free(SpaceSearch *search) {
    if (search) {
        search->backend->search_free(search);
    }
}

void space_path(const Space *space, SpaceSearch *search, const SpaceRoute *route, SpacePath *path) {
    ASSERT(search->backend == space->level->backend);
    memset(path, 0, sizeof *path);
    space->level->backend->path(space, search, route, path);
    ASSERT(path->count <= SPACE_MAX_CORNERS);
    if (!route->gates || !space->obstacles.gate_count) {
        return;
    }
    SpaceRoute leg = *route;
    leg.radius_m = 0;
    for (uint32_t i = 0; i < path->count && !path->gate; i++) {
        SpaceBlock block;
        leg.to = path->corners[i];
        if (space_blocker(space, &leg, false, &block) && block.passable) {
            path->gate = block.obstacle;
        }
        leg.from = leg.to;
    }
}
