// A world's obstacles, in buckets so that a query meets only those near it. For the back ends.
#pragma once

#include "base/list.h"
#include "space/boxes.h"
#include "space/space.h"

typedef struct {
    SpaceObstacle given;
    Box footprint; // what feet are kept out of, before it is turned
    Box extent;    // holds the box and the footprint, after they are turned
    Vec2 axis;     // where its own x points
    bool turned;
    bool has_top;    // its top is floor
    uint64_t hash;   // of all that matters to feet; 0 if nothing does
    int column, row; // its first bucket
} Obstacle;

// With its own box for a footprint. A walkable one no longer counts as stopping feet.
Obstacle obstacle_new(const SpaceObstacle *given);
uint64_t obstacle_hash(const Obstacle *obstacle);
// What holds a box that is turned as the obstacle is.
Box obstacle_bounds(const Obstacle *obstacle, Box box);

static inline Vec3 obstacle_centre(const Obstacle *obstacle) {
    return vec3_scale(vec3_add(obstacle->given.box.low, obstacle->given.box.high), 0.5f);
}

// Turns a point about the obstacle's centre: with it (1), or back again (-1).
static inline Vec3 obstacle_turn(const Obstacle *obstacle, Vec3 at, float sign) {
    if (!obstacle->turned)
        return at;
    Vec3 centre = obstacle_centre(obstacle);
    Vec2 by = {obstacle->axis.x, sign * obstacle->axis.y};
    centre.z = 0;
    return vec3_add(centre, vec3_turned(vec3_sub(at, centre), by));
}

// A point of the world as it lies to the obstacle's box and footprint.
static inline Vec3 obstacle_local(const Obstacle *obstacle, Vec3 at) {
    return obstacle_turn(obstacle, at, -1);
}

// Zero to start.
typedef struct {
    LIST(Obstacle) all; // in the order given
    uint32_t feet_count, sight_count, muffle_count, gate_count, top_count;
    uint32_t feet_hash, floor_hash; // of those that stop feet, and of those that add or mark floor

    Vec2 origin;
    float per_m;
    int columns, rows;
    LIST(uint32_t) starts;
    LIST(uint32_t) members;
} Obstacles;

// Indexes `all`, and counts and hashes it.
void obstacles_index(Obstacles *obstacles);
void obstacles_free(Obstacles *obstacles);

typedef struct {
    const Obstacles *obstacles;
    int first_column, first_row, last_column, last_row, column, row;
    uint32_t next, end;
} ObstacleWalk;

// Visits once each obstacle that may come within `margin_m` of a segment, seen from above:
//     ObstacleWalk walk = obstacles_near(obstacles, from, to, 0);
//     for (const Obstacle *obstacle; (obstacle = obstacles_next(&walk));) ...
ObstacleWalk obstacles_near(const Obstacles *obstacles, Vec3 from, Vec3 to, float margin_m);
const Obstacle *obstacles_next(ObstacleWalk *walk);

// Whether it is a gate that the route may be planned through.
static inline bool obstacle_lets_pass(const SpaceObstacle *obstacle, const SpaceRoute *route) {
    bool passes = obstacle->gate & route->gates;
    for (int i = 0; passes && i < SPACE_MAX_SHUNNED; i++)
        passes = route->shunned[i] != obstacle->id;
    return passes;
}
