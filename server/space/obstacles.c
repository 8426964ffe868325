#include "space/obstacles.h"

#include "space/points.h"

#include <string.h>
#include <xxhash.h>

enum { MOST_BUCKETS_A_SIDE = 64 };

Box obstacle_bounds(const Obstacle *obstacle, Box box) {
    if (!obstacle->turned)
        return box;
    Box bounds = BOX_EMPTY;
    for (int i = 0; i < 4; i++) {
        Vec3 corner = {i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y,
                       i ? box.high.z : box.low.z};
        bounds = box_with(bounds, obstacle_turn(obstacle, corner, 1));
    }
    return bounds;
}

Obstacle obstacle_new(const SpaceObstacle *given) {
    Obstacle obstacle = {*given, given->box, .axis = {1, 0}, .has_top = given->walkable};
    obstacle.given.stops_feet &= !given->walkable;
    obstacle.turned = given->turn_deg != 0 && fmodf(given->turn_deg, 180) != 0;
    if (obstacle.turned)
        obstacle.axis = vec2_heading(given->turn_deg);
    obstacle.extent = obstacle_bounds(&obstacle, given->box);
    return obstacle;
}

uint64_t obstacle_hash(const Obstacle *obstacle) {
    const SpaceObstacle *given = &obstacle->given;
    Box box = obstacle->footprint;
    const float numbers[] = {box.low.x,  box.low.y,  box.low.z,        box.high.x,
                             box.high.y, box.high.z, obstacle->axis.x, obstacle->axis.y};
    uint64_t sort = given->gate | given->patch << 2 | given->walkable << 4 | given->marks << 8;
    return XXH3_64bits_withSeed(numbers, sizeof numbers, sort << 32 | given->id) | 1;
}

static void tally(Obstacles *obstacles) {
    obstacles->feet_count = obstacles->sight_count = obstacles->muffle_count = 0;
    obstacles->gate_count = obstacles->top_count = 0;
    obstacles->feet_hash = obstacles->floor_hash = 0;
    for (size_t i = 0; i < obstacles->all.count; i++) {
        const Obstacle *obstacle = &obstacles->all.items[i];
        obstacles->sight_count += obstacle->given.stops_sight;
        obstacles->muffle_count += obstacle->given.muffles;
        obstacles->top_count += obstacle->has_top;
        if (obstacle->given.stops_feet) {
            obstacles->feet_count++;
            obstacles->gate_count += obstacle->given.gate != SPACE_GATE_NONE;
            obstacles->feet_hash += (uint32_t)(obstacle->hash >> 32);
        }
        if (!obstacle->given.stops_feet || obstacle->has_top) {
            obstacles->floor_hash += (uint32_t)(obstacle->hash >> 32);
        }
    }
    if (obstacles->feet_count && !obstacles->feet_hash) {
        obstacles->feet_hash = 1;
    }
}

static void choose_buckets(Obstacles *obstacles) {
    Box all = BOX_EMPTY;
    for (size_t i = 0; i < obstacles->all.count; i++) {
        all = box_union(all, obstacles->all.items[i].extent);
    }
    Vec2 size = vec3_toward(all.low, all.high);
    float side = maths_min(sqrtf((float)obstacles->all.count), MOST_BUCKETS_A_SIDE);
    obstacles->origin = vec3_flat(all.low);
    obstacles->per_m = 1 / maths_clamp(maths_max(size.x, size.y) / side, 4, 1e9f);
    obstacles->columns = points_cell(size.x, obstacles->per_m, MOST_BUCKETS_A_SIDE) + 1;
    obstacles->rows = points_cell(size.y, obstacles->per_m, MOST_BUCKETS_A_SIDE) + 1;
}

// Counts each obstacle into its buckets or, once the counts are ends, places it in them.
static void deal(Obstacles *obstacles, bool place) {
    for (size_t i = obstacles->all.count; i-- > 0;) {
        Obstacle *obstacle = &obstacles->all.items[i];
        Box box = obstacle->extent;
        ObstacleWalk span = obstacles_near(obstacles, box.low, box.high, 0);
        obstacle->column = span.first_column;
        obstacle->row = span.first_row;
        for (int row = span.first_row; row <= span.last_row; row++) {
            for (int column = span.first_column; column <= span.last_column; column++) {
                uint32_t *start = &obstacles->starts.items[row * obstacles->columns + column];
                if (place) {
                    obstacles->members.items[--*start] = (uint32_t)i;
                } else {
                    ++*start;
                }
            }
        }
    }
}

void obstacles_index(Obstacles *obstacles) {
    tally(obstacles);
    if (obstacles->all.count == 0) {
        return;
    }
    choose_buckets(obstacles);
    size_t buckets = (size_t)obstacles->columns * (size_t)obstacles->rows;
    LIST_RESERVE(obstacles->starts, buckets + 1);
    uint32_t *starts = obstacles->starts.items;
    memset(starts, 0, (buckets + 1) * sizeof *starts);
    deal(obstacles, false);
    for (size_t i = 1; i <= buckets; i++) {
        starts[i] += starts[i - 1];
    }
    LIST_RESERVE(obstacles->members, starts[buckets] + 1);
    deal(obstacles, true);
}

void obstacles_free(Obstacles *obstacles) {
    LIST_FREE(obstacles->all);
    LIST_FREE(obstacles->starts);
    LIST_FREE(obstacles->members);
}

ObstacleWalk obstacles_near(const Obstacles *obstacles, Vec3 from, Vec3 to, float margin_m) {
    if (obstacles->all.count == 0) {
        return (ObstacleWalk){obstacles, .last_column = -1, .last_row = -1};
    }
    Vec2 low = {maths_min(from.x, to.x) - margin_m, maths_min(from.y, to.y) - margin_m};
    Vec2 high = {maths_max(from.x, to.x) + margin_m, maths_max(from.y, to.y) + margin_m};
    low = vec2_sub(low, obstacles->origin);
    high = vec2_sub(high, obstacles->origin);
    ObstacleWalk walk = {obstacles, points_cell(low.x, obstacles->per_m, obstacles->columns),
                         points_cell(low.y, obstacles->per_m, obstacles->rows),
                         points_cell(high.x, obstacles->per_m, obstacles->columns),
                         points_cell(high.y, obstacles->per_m, obstacles->rows)};
    walk.column = walk.first_column - 1;
    walk.row = walk.first_row;
    return walk;
}

static bool enter_next_bucket(ObstacleWalk *walk) {
    if (++walk->column > walk->last_column) {
        walk->column = walk->first_column;
        walk->row++;
    }
    if (walk->row > walk->last_row) {
        return false;
    }
    const Obstacles *obstacles = walk->obstacles;
    const uint32_t *start = &obstacles->starts.items[walk->row * obstacles->columns + walk->column];
    walk->next = start[0];
    walk->end = start[1];
    return true;
}

const Obstacle *obstacles_next(ObstacleWalk *walk) {
    const Obstacles *obstacles = walk->obstacles;
    do {
        while (walk->next < walk->end) {
            const Obstacle *found = &obstacles->all.items[obstacles->members.items[walk->next++]];
            // One in several buckets is given only in the first of them that the walk enters.
            if ((found->column == walk->column || walk->column == walk->first_column) &&
                (found->row == walk->row || walk->row == walk->first_row)) {
                return found;
            }
        }
    } while (enter_next_bucket(walk));
    return NULL;
}
