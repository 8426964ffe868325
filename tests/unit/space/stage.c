#include "tests/unit/space/stage.h"

#include <string.h>

Stage *stage_from_plan(const GridPlan *plan) {
    return stage_from_level(grid_level_new(plan, NULL));
}

Stage *stage_from_level(Level *level) {
    Stage *stage = memory_new(1, sizeof *stage);
    stage->level = level;
    stage->space = space_new(stage->level);
    stage->search = space_search_new(stage->space);
    stage->tick =
        (CrowdTick){stage->poses, stage->walkers, stage->bodies, .tick_s = 1.0f / STAGE_RATE};
    stage_use_threads(stage, 1);
    return stage;
}

Stage *stage_from_rows(const char *rows, float cell_m) {
    static const char letters[] = ".#gc";
    uint8_t *cells = memory_new(strlen(rows), 1), *next = cells;
    GridPlan plan = {.width = (int)strcspn(rows, "|"), .cell_m = cell_m, .cells = cells};
    for (; *rows; rows++) {
        const char *letter = strchr(letters, *rows);
        if (*rows == '|') {
            plan.height++;
        } else {
            *next++ = letter ? (uint8_t)(letter - letters) : GRID_FLOOR;
        }
    }
    Stage *stage = stage_from_plan(&plan);
    free(cells);
    return stage;
}

Stage *stage_at_random(Random *random, int width, int height, float chance, bool mixed) {
    uint8_t *cells = memory_new((size_t)width * (size_t)height, 1);
    for (int i = 1; i < width * height; i++) {
        if (random_unit(random) < chance) {
            cells[i] = (uint8_t)(GRID_WALL + (mixed ? random_below(random, 3) : 0));
        }
    }
    Stage *stage = stage_from_plan(&(GridPlan){width, height, .cell_m = 1, .cells = cells});
    free(cells);
    return stage;
}

static void end_crowd(Stage *stage) {
    if (stage->crowd) {
        crowd_free(stage->crowd);
        jobs_free(stage->jobs);
    }
}

void stage_free(Stage *stage) {
    end_crowd(stage);
    space_search_free(stage->search);
    space_free(stage->space);
    level_free(stage->level);
    free(stage);
}

void stage_use_threads(Stage *stage, int threads) {
    end_crowd(stage);
    stage->jobs = jobs_new(threads);
    stage->crowd = crowd_new(stage->space, stage->jobs);
}

Vec3 stage_any_point(const Stage *stage, Random *random) {
    Box bounds = level_bounds(stage->level);
    float x = random_between(random, bounds.low.x, bounds.high.x);
    return (Vec3){x, random_between(random, bounds.low.y, bounds.high.y), 0};
}

Vec3 stage_floor_point(const Stage *stage, Random *random) {
    Vec3 at;
    while (!space_floor(stage->space, stage_any_point(stage, random), false, &at)) {
    }
    return at;
}

SpaceObstacle stage_block(uint32_t id, float x, float y, SpaceGate gate) {
    return (SpaceObstacle){id, {{x, y, 0}, {x + 1, y + 1, 2}}, true, true, true, gate};
}

uint32_t stage_add(Stage *stage, float x, float y) {
    uint32_t slot = stage->tick.count++;
    stage->poses[slot].at = (Vec3){x, y, 0};
    stage->bodies[slot] = (CrowdBody){slot + 1, 0.35f, 1.8f, 3, 540, CROWD_YIELDS};
    return slot;
}

void stage_go(Stage *stage, uint32_t slot, float x, float y) {
    crowd_go(&stage->walkers[slot], &stage->poses[slot], (Vec3){x, y, 0}, 0.2f);
}

CrowdStats stage_step(Stage *stage) {
    stage->tick.tick++;
    CrowdStats stats = crowd_step(stage->crowd, &stage->tick);
    for (uint32_t i = 0; i < stage->tick.count; i++) {
        stage->entered_wall |= !level_island(stage->level, stage->poses[i].at);
        for (uint32_t j = 0; j < i; j++) {
            float overlap_m = stage->bodies[i].radius_m + stage->bodies[j].radius_m -
                              vec3_distance(stage->poses[i].at, stage->poses[j].at);
            stage->worst_overlap_m = maths_max(stage->worst_overlap_m, overlap_m);
        }
    }
    return stats;
}

int stage_count(const Stage *stage, WalkStatus status) {
    int count = 0;
    for (uint32_t i = 0; i < stage->tick.count; i++) {
        count += stage->walkers[i].status == status;
    }
    return count;
}

float stage_run(Stage *stage, float most_s) {
    float taken_s = 0;
    do {
        stage_step(stage);
        taken_s += stage->tick.tick_s;
    } while (taken_s < most_s &&
             stage_count(stage, WALK_WAITING) + stage_count(stage, WALK_WALKING));
    return taken_s;
}
