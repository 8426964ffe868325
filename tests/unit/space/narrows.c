// Random walkers in random narrow levels: every walk ends, and arrives.
#include "tests/unit/space/house.h"
#include "tests/unit/space/stage.h"
#include "tests/unit/unit.h"

enum { WIDTH = 13, HEIGHT = 9, MOST_WALKERS = 6 };

// Passages one cell wide, dug by a drunkard from the middle, with dead ends and the odd nook.

static void dig(Random *random, uint8_t cells[HEIGHT][WIDTH]) {
    memset(cells, GRID_WALL, sizeof(uint8_t[HEIGHT][WIDTH]));
    int x = 5, y = 3;
    for (uint32_t digs = 3 + random_below(random, 10); digs--;) {
        uint32_t way = random_below(random, 4), length = 2 + 2 * random_below(random, 4);
        int dx = (way == 0) - (way == 1), dy = (way == 2) - (way == 3);
        for (; length-- && x + dx > 0 && x + dx < WIDTH - 1 && y + dy > 0 && y + dy < HEIGHT - 1;) {
            cells[y][x] = GRID_FLOOR;
            cells[y += dy][x += dx] = GRID_FLOOR;
        }
    }
    cells[3][5] = cells[3][6] = cells[3][7] = GRID_FLOOR;
}

static Level *mesh_of_cells(uint8_t cells[HEIGHT][WIDTH], float cell_m) {
    Triangles triangles = {0};
    add_block(&triangles, (Box){{0, 0, -1}, {WIDTH * cell_m, HEIGHT * cell_m, 0}});
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            Vec3 low = {(float)x * cell_m, (float)y * cell_m, 0};
            if (cells[y][x])
                add_block(&triangles, (Box){low, vec3_add(low, (Vec3){cell_m, cell_m, 1.5f})});
        }
    }
    return level_of_triangles(&triangles, &(MeshPlan){.cell_m = 0.134f});
}

static Vec3 any_cell(Random *random, uint8_t cells[HEIGHT][WIDTH], float cell_m) {
    for (;;) {
        uint32_t x = random_below(random, WIDTH), y = random_below(random, HEIGHT);
        if (!cells[y][x])
            return (Vec3){((float)x + 0.5f) * cell_m, ((float)y + 0.5f) * cell_m, 0};
    }
}

// One that has arrived may since have been pushed aside, so the place is noted as each walk ends.
// Returns how many walks did not arrive.
static int walk(Stage *stage, Random *random, uint8_t cells[HEIGHT][WIDTH], float cell_m) {
    uint32_t count = 2 + random_below(random, MOST_WALKERS - 1), walking = count;
    bool over[MOST_WALKERS] = {0};
    int failed = 0;
    stage->tick.count = 0;
    stage->tick.tick_s = 1 / (float)(10 << random_below(random, 3));
    memset(stage->walkers, 0, count * sizeof(Walker));
    memset(stage->poses, 0, count * sizeof(Pose));
    for (uint32_t i = 0; i < count; i++) {
        Vec3 at = any_cell(random, cells, cell_m), goal = any_cell(random, cells, cell_m);
        stage_go(stage, stage_add(stage, at.x, at.y), goal.x, goal.y);
        stage->bodies[i].id = random_below(random, 1000000);
        stage->bodies[i].speed_mps = random_between(random, 1, 5);
        stage->bodies[i].radius_m = random_between(random, 0.3f, 0.45f);
    }
    for (int tick = 0; walking && (float)tick * stage->tick.tick_s < 90; tick++) {
        stage_step(stage);
        for (uint32_t i = 0; i < count; i++) {
            const Walker *walker = &stage->walkers[i];
            if (over[i] || !crowd_walk_over(walker))
                continue;
            over[i] = true;
            walking--;
            // As near as the bodies at its goal allow, were they all in file before it.
            failed += walker->status != WALK_ARRIVED ||
                      vec3_distance(stage->poses[i].at, walker->goal) > 0.3f + (float)(count - 1);
        }
    }
    return failed + (int)walking;
}

static void try_levels(bool mesh, int levels, int trials) {
    for (int seed = 0; seed < levels; seed++) {
        Random random = random_stream(19, (uint64_t)seed);
        uint8_t cells[HEIGHT][WIDTH];
        float cell_m =
            mesh ? random_between(&random, 1.25f, 1.6f) : random_between(&random, 0.9f, 1.4f);
        dig(&random, cells);
        Stage *stage =
            mesh ? stage_from_level(mesh_of_cells(cells, cell_m))
                 : stage_from_plan(&(GridPlan){WIDTH, HEIGHT, .cell_m = cell_m, .cells = *cells});
        for (int trial = 0; trial < trials; trial++)
            ck_assert_msg(!walk(stage, &random, cells, cell_m), "level %d, trial %d", seed, trial);
        ck_assert(!stage->entered_wall);
        stage_free(stage);
    }
}

TEST(every_walk_in_a_narrow_grid_arrives) {
    try_levels(false, 40, 5);
}

TEST(every_walk_in_a_narrow_mesh_arrives) {
    try_levels(true, 5, 20);
}

TEST(bodies_at_rest_move_apart_however_tightly_they_are_packed) {
    Stage *stage = stage_from_plan(&(GridPlan){30, 30, .cell_m = 1, .cells = (uint8_t[900]){0}});
    Random random = 5;
    for (int i = 0; i < 60; i++) {
        float x = 15 + (i % 3 ? random_unit(&random) : 0);
        stage->bodies[stage_add(stage, x, 15 + (i % 3 ? random_unit(&random) : 0))].role =
            i % 2 ? CROWD_YIELDS : CROWD_FIRM;
    }
    for (int i = 0; i < 10 * STAGE_RATE; i++) {
        stage->worst_overlap_m = 0;
        stage_step(stage);
    }
    ck_assert_float_lt(stage->worst_overlap_m, 0.1f);
    ck_assert_uint_eq(stage_step(stage).moved, 0);
    stage_free(stage);
}
