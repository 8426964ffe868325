// Small levels and crowds for the tests of space/.
#pragma once

#include "base/random.h"
#include "space/crowd.h"
#include "space/grid.h"

enum { STAGE_MOST = 400, STAGE_RATE = 30 };

typedef struct {
    Level *level;
    Space *space;
    SpaceSearch *search;
    Jobs *jobs;
    Crowd *crowd;
    Pose poses[STAGE_MOST];
    Walker walkers[STAGE_MOST];
    CrowdBody bodies[STAGE_MOST];
    CrowdTick tick;
    float worst_overlap_m; // of any two bodies, at any tick so far
    bool entered_wall;
} Stage;

// Rows end with '|'. '#' is wall, 'g' glass, 'c' low cover, and all else floor.
Stage *stage_from_rows(const char *rows, float cell_m);
// Each cell is not floor with this chance; `mixed` makes some of those glass or low cover.
Stage *stage_at_random(Random *random, int width, int height, float chance, bool mixed);
Stage *stage_from_plan(const GridPlan *plan);
// The stage owns the level.
Stage *stage_from_level(Level *level);
void stage_free(Stage *stage);
void stage_use_threads(Stage *stage, int threads);

// A point on the floor, or anywhere in the level's bounds.
Vec3 stage_floor_point(const Stage *stage, Random *random);
Vec3 stage_any_point(const Stage *stage, Random *random);
SpaceObstacle stage_block(uint32_t id, float x, float y, SpaceGate gate);

// Returns its slot. It has a radius of 0.35 m and walks at 3 m/s.
uint32_t stage_add(Stage *stage, float x, float y);
void stage_go(Stage *stage, uint32_t slot, float x, float y);
CrowdStats stage_step(Stage *stage);
// Steps until no walk is under way, or the time is up. Returns the seconds taken.
float stage_run(Stage *stage, float most_s);
int stage_count(const Stage *stage, WalkStatus status);
