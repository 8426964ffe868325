// Finding floor: under a given point, at random, and along a path.
#pragma once

#include "sim/state/world.h"

// Without a search, a way can be given the least length that it could have.
typedef enum {
    PATH_SEARCHED,
    PATH_STRAIGHT,
    PATH_BOUNDED, // by the ways already found, to places near its end or from places near its start
} PathGuess;

// While one is lent to an agent, its searches are counted there, and neither of the last two is
// made again. Zero all but the arrays to start.
typedef struct PathMemo {
    PathGuess guess;
    uint32_t steps;
    uint32_t searches;
    struct {
        Vec3 from, to;
        SpacePath path;
    } last[2];
    struct {
        Vec3 from, to;
        float length_m; // 0 if none was found
    } lengths[16];
} PathMemo;

// A search that is done at once, through the doors that this agent can open.
void self_path(Beliefs *self, Vec3 from, Vec3 to, SpacePath *path);
// Whether it is sure to have a way to a point, which spares a search. False if in doubt.
bool self_plainly_reaches(const Beliefs *self, Vec3 to);
// This worker's scratch for searches.
SpaceSearch *self_search(const Beliefs *self);
// Whether floor and links lead to a point, obstacles aside, and it would not be stranded there.
bool self_can_roam_to(const Beliefs *self, Vec3 to);
// A random place that the agent can roam to, within `radius_m` of a centre or inside a box.
// point_none() if several tries find none.
Vec3 self_random_point(Beliefs *self, Vec3 centre, float radius_m);
Vec3 self_random_point_in(Beliefs *self, Box box);
// The floor at a point from a file or a client, which had `numbers` coordinates. False in a wall.
bool world_floor(const World *world, Vec3 at, int numbers, Vec3 *floor);
// Any point in the part of a box that is inside the level, floor or not.
Vec3 world_random_in(const Defs *defs, Random *random, Box box);
