// Walking alone, on one thread: a square floor with 25 square metres for each body and a 2 m pillar
// every 20 m. Bodies of radius 0.6 m walk at 3.5 m/s to one goal after another, 25 to 40 m away.
#include "space/crowd.h"
#include "base/random.h"
#include "space/grid.h"
#include "space/points.h"
#include "tests/bench/bench.h"

#define RADIUS_M 0.6f
#define OVERLAP_M 0.06f // less than this is a touch

enum { RATE = 30, WARM_TICKS = 5 * RATE, TICKS = 20 * RATE };

typedef struct {
    Space *space;
    CrowdTick tick;
    Random random;
    Points points;
    double arrivals, failures, overlaps;
} Plaza;

static Level *pillared_floor(int side) {
    uint8_t *cells = memory_new((size_t)side * (size_t)side, 1);
    for (int i = 0; i < side * side; i++) {
        cells[i] = (i % side + 11) % 20 < 2 && (i / side + 11) % 20 < 2 ? GRID_WALL : GRID_FLOOR;
    }
    Level *level = grid_level_new(&(GridPlan){side, side, .cell_m = 1, .cells = cells}, NULL);
    free(cells);
    return level;
}

static Vec3 place_around(Plaza *plaza, Vec3 centre, float least_m, float most_m) {
    for (Vec3 at;;) {
        Vec2 way = vec2_heading(random_between(&plaza->random, 0, 360));
        way = vec2_scale(way, random_between(&plaza->random, least_m, most_m));
        if (space_nearest(plaza->space, vec3_shift(centre, way), RADIUS_M, 1, &at)) {
            return at;
        }
    }
}

static void give_goals(Plaza *plaza) {
    for (uint32_t i = 0; i < plaza->tick.count; i++) {
        Walker *walker = &plaza->tick.walkers[i];
        const Pose *pose = &plaza->tick.poses[i];
        if (walker->status == WALK_IDLE || crowd_walk_over(walker)) {
            plaza->arrivals += walker->status == WALK_ARRIVED;
            plaza->failures += walker->status > WALK_ARRIVED;
            crowd_go(walker, pose, place_around(plaza, pose->at, 25, 40), RADIUS_M);
        }
    }
}

static void count_overlaps(Plaza *plaza) {
    const Pose *poses = plaza->tick.poses;
    points_clear(&plaza->points);
    for (uint32_t i = 0; i < plaza->tick.count; i++) {
        points_add(&plaza->points, poses[i].at, i);
    }
    points_sort(&plaza->points, 4);
    for (uint32_t i = 0; i < plaza->tick.count; i++) {
        POINTS_EACH(other, &plaza->points, poses[i].at, 2 * RADIUS_M) {
            plaza->overlaps +=
                other->item < i && vec3_distance(other->at, poses[i].at) < 2 * RADIUS_M - OVERLAP_M;
        }
    }
}

static void walk(uint32_t count) {
    uint32_t across = (uint32_t)ceil(sqrt(count));
    Level *level = pillared_floor((int)(5 * sqrt(count)));
    CrowdBody *bodies = memory_new(count, sizeof *bodies);
    Plaza plaza = {space_new(level),
                   {memory_new(count, sizeof(Pose)), memory_new(count, sizeof(Walker)), bodies,
                    count, .tick_s = 1.0f / RATE}};
    float gap_m = level_bounds(level).high.x / (float)across;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / across;
        Vec3 middle = {((float)(i % across) + 0.5f) * gap_m, ((float)row + 0.5f) * gap_m, 0};
        plaza.tick.poses[i].at = place_around(&plaza, middle, 0, 1.5f);
        bodies[i] = (CrowdBody){i + 1, RADIUS_M, 1.8f, 3.5f, 540, CROWD_YIELDS};
    }
    Jobs *jobs = jobs_new(1);
    Crowd *crowd = crowd_new(plaza.space, jobs);
    double taken_ms[TICKS], moved = 0;
    for (int i = -WARM_TICKS; i < TICKS; i++) {
        give_goals(&plaza);
        plaza.tick.tick++;
        double start_s = bench_cpu_s();
        CrowdStats stats = crowd_step(crowd, &plaza.tick);
        if (i >= 0) {
            taken_ms[i] = (bench_cpu_s() - start_s) * 1e3;
            moved += stats.moved;
            count_overlaps(&plaza);
        }
    }
    bench_note("walking, ms a tick", bench_quantile(taken_ms, TICKS, 0.5),
               "%u bodies, %.0f moving; p99 %.2f ms; %.2f overlaps a tick; %.0f arrivals and %.0f "
               "failed walks in %d s",
               count, moved / TICKS, bench_quantile(taken_ms, TICKS, 0.99), plaza.overlaps / TICKS,
               plaza.arrivals, plaza.failures, (WARM_TICKS + TICKS) / RATE);
    crowd_free(crowd);
    jobs_free(jobs);
    points_free(&plaza.points);
    free(plaza.tick.poses);
    free(plaza.tick.walkers);
    free(bodies);
    space_free(plaza.space);
    level_free(level);
}

BENCH(crowd_walking) {
    walk(1000);
    walk(10000);
}
