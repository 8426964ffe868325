// A world's obstacles, in buckets so that a query meets only those near it. For the back ends.
#pragma once

#include "base/list.h"
#include "space/space.h"

typedef struct {
    SpaceObstacle given;
    Box footprint;   // what feet are kept out of, if given.stops_feet
    int column, row; // its first bucket
} Obstacle;

// Zero to start.
typedef struct {
    LIST(Obstacle) all; // in the order given
    uint32_t feet_count, sight_count, muffle_count, gate_count;
    uint32_t feet_hash;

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
    for (int i = 0; i < SPACE_MAX_SHUNNED; i++) {
        if (route->shunned[i] == obstacle->id) {
            return false;
        }
    }
    return (obstacle->gate & route->gates) != 0;
}
