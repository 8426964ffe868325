// Walking alone, on one thread, beside DetourCrowd. Both get the same floor, starts and goals.
#include "space/crowd.h"
#include "base/random.h"
#include "space/grid.h"
#include "space/points.h"
#include "tests/bench/bench.h"
#include "tests/bench/detour_crowd.h"
#include "tests/bench/plaza.h"

#define OVERLAP_M 0.06f // less than this is a touch
enum { BODIES = 10000 };

typedef struct {
    Space *space;
    CrowdTick tick;
    Crowd *crowd; // or else the peer
    DetourPeer *peer;
    Vec3 *goals;
    Random *randoms;
    Points points;
} Plaza;

int plaza_side_m(uint32_t bodies) {
    return (int)(5 * sqrt(bodies));
}

bool plaza_is_pillar(int column, int row) {
    return (column + 11) % 20 < 2 && (row + 11) % 20 < 2;
}

static Level *pillared_floor(int side) {
    uint8_t *cells = memory_new((size_t)side * (size_t)side, 1);
    for (int i = 0; i < side * side; i++)
        cells[i] = plaza_is_pillar(i % side, i / side) ? GRID_WALL : GRID_FLOOR;
    Level *level = grid_level_new(&(GridPlan){side, side, .cell_m = 1, .cells = cells}, NULL);
    free(cells);
    return level;
}

static Vec3 place_around(Plaza *plaza, uint32_t body, Vec3 centre, float least_m, float most_m) {
    for (Vec3 at;;) {
        Vec2 way = vec2_heading(random_between(&plaza->randoms[body], 0, 360));
        way = vec2_scale(way, random_between(&plaza->randoms[body], least_m, most_m));
        if (space_nearest(plaza->space, vec3_shift(centre, way), PLAZA_RADIUS_M, 1, &at))
            return at;
    }
}

// Returns how many have arrived.
static int give_goals(Plaza *plaza, bool first) {
    int arrivals = 0;
    for (uint32_t i = 0; i < BODIES; i++) {
        Pose *pose = &plaza->tick.poses[i];
        bool arrived = !first && vec3_distance(pose->at, plaza->goals[i]) < 1;
        if (!first && !arrived && !crowd_walk_over(&plaza->tick.walkers[i]))
            continue;
        arrivals += arrived;
        Vec3 goal = plaza->goals[i] = place_around(plaza, i, pose->at, 25, 40);
        if (plaza->peer)
            detour_peer_go(plaza->peer, (int)i, goal.x, goal.y);
        else
            crowd_go(&plaza->tick.walkers[i], pose, goal, PLAZA_RADIUS_M);
    }
    return arrivals;
}

static int count_overlaps(Plaza *plaza) {
    const Pose *poses = plaza->tick.poses;
    int overlaps = 0;
    points_clear(&plaza->points);
    for (uint32_t i = 0; i < BODIES; i++)
        points_add(&plaza->points, poses[i].at, i);
    points_sort(&plaza->points, 4);
    for (uint32_t i = 0; i < BODIES; i++) {
        POINTS_EACH(other, &plaza->points, poses[i].at, 2 * PLAZA_RADIUS_M) {
            overlaps += other->item < i &&
                        vec3_distance(other->at, poses[i].at) < 2 * PLAZA_RADIUS_M - OVERLAP_M;
        }
    }
    return overlaps;
}

static double step_ms(Plaza *plaza) {
    plaza->tick.tick++;
    double start_s = bench_cpu_s();
    if (plaza->peer)
        detour_peer_step(plaza->peer, plaza->tick.tick_s);
    else
        crowd_step(plaza->crowd, &plaza->tick);
    double taken_ms = (bench_cpu_s() - start_s) * 1e3;
    for (int i = 0; plaza->peer && i < BODIES; i++)
        detour_peer_where(plaza->peer, i, &plaza->tick.poses[i].at.x, &plaza->tick.poses[i].at.y);
    return taken_ms;
}

static PlazaWalk measure(Plaza *plaza) {
    PlazaWalk walk = {0};
    double taken_ms[PLAZA_TICKS];
    for (int i = -PLAZA_WARM_TICKS; i < PLAZA_TICKS; i++) {
        walk.arrivals += give_goals(plaza, i == -PLAZA_WARM_TICKS);
        double ms = step_ms(plaza);
        if (i >= 0) {
            taken_ms[i] = ms;
            walk.overlaps += (double)count_overlaps(plaza) / PLAZA_TICKS;
        }
    }
    walk.median_ms = bench_quantile(taken_ms, PLAZA_TICKS, 0.5);
    walk.p99_ms = bench_quantile(taken_ms, PLAZA_TICKS, 0.99);
    return walk;
}

static PlazaWalk walk(bool by_peer) {
    int side = plaza_side_m(BODIES), across = side / 5;
    Arena arena = {0};
    Level *level = pillared_floor(side);
    Jobs *jobs = jobs_new(1);
    CrowdBody *bodies = ARENA_NEW(&arena, CrowdBody, BODIES);
    Plaza plaza = {.space = space_new(level),
                   .tick = {ARENA_NEW(&arena, Pose, BODIES), ARENA_NEW(&arena, Walker, BODIES),
                            bodies, BODIES, .tick_s = 1.0f / PLAZA_RATE},
                   .peer = by_peer ? detour_peer_new(side, plaza_is_pillar, BODIES, PLAZA_RADIUS_M,
                                                     PLAZA_SPEED_MPS)
                                   : NULL,
                   .goals = ARENA_NEW(&arena, Vec3, BODIES),
                   .randoms = ARENA_NEW(&arena, Random, BODIES)};
    plaza.crowd = crowd_new(plaza.space, jobs);
    for (int i = 0; i < BODIES; i++) {
        int row = i / across;
        plaza.randoms[i] = random_stream(1, (uint64_t)i);
        Vec3 at =
            place_around(&plaza, (uint32_t)i,
                         (Vec3){(float)(i % across) * 5 + 2.5f, (float)row * 5 + 2.5f, 0}, 0, 1.5f);
        plaza.tick.poses[i].at = at;
        bodies[i] =
            (CrowdBody){(uint64_t)i + 1, PLAZA_RADIUS_M, 1.8f, PLAZA_SPEED_MPS, 540, CROWD_YIELDS};
        if (plaza.peer)
            detour_peer_add(plaza.peer, at.x, at.y);
    }
    PlazaWalk result = measure(&plaza);
    if (plaza.peer)
        detour_peer_free(plaza.peer);
    crowd_free(plaza.crowd);
    jobs_free(jobs);
    points_free(&plaza.points);
    space_free(plaza.space);
    level_free(level);
    arena_free(&arena);
    return result;
}

PlazaWalk plaza_detour(void) {
    static PlazaWalk measured;
    if (measured.median_ms == 0)
        measured = walk(true);
    return measured;
}

BENCH(crowd_walking) {
    PlazaWalk ours = walk(false), peer = plaza_detour();
    bench_at_most("walking, against DetourCrowd", ours.median_ms / peer.median_ms, 0.12,
                  "%.2f ms a tick (p99 %.2f) against %.1f (p99 %.1f), for %d bodies",
                  ours.median_ms, ours.p99_ms, peer.median_ms, peer.p99_ms, BODIES);
    bench_at_most("overlaps a tick", ours.overlaps, peer.overlaps, "the target is DetourCrowd's");
    bench_at_least("arrivals", ours.arrivals, peer.arrivals, "the same, in %d s",
                   (PLAZA_WARM_TICKS + PLAZA_TICKS) / PLAZA_RATE);
}
