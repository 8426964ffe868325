// Grid paths and sight lines on Moving AI's maps, beside libtcod.
#include "space/grid.h"
#include "base/list.h"
#include "base/random.h"
#include "import/import.h"
#include "tests/bench/bench.h"

#include <libtcod/bresenham.h>
#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <stdio.h>
#include <string.h>

enum { TRIPS = 100, ROUNDS = 5, LINES = 100000, LINE_CELLS = 20 };

typedef struct {
    int x0, y0, x1, y1;
} Trip;

typedef struct {
    Arena arena;
    Level *level;
    Space *space;
    SpaceSearch *search;
    TCOD_Map *peer;
} Map;

static bool open_map(Map *map, const char *name) {
    *map = (Map){0};
    const char *path = bench_shared_file(arena_printf(&map->arena, "movingai/%s.map", name));
    Report report = {0};
    Bundle *bundle = NULL;
    LoadedLevel loaded;
    if (!path || !level_open(&(LevelRequest){path}, &map->arena, &report, &bundle, &loaded)) {
        arena_free(&map->arena);
        return false;
    }
    bundle_free(bundle);
    report_free(&report);
    map->level = loaded.level;
    map->space = space_new(map->level);
    map->search = space_search_new(map->space);
    const GridPlan *plan = grid_plan(map->level);
    map->peer = TCOD_map_new(plan->width, plan->height);
    for (int i = 0; i < plan->width * plan->height; i++) {
        TCOD_map_set_properties(map->peer, i % plan->width, i / plan->width,
                                plan->cells[i] != GRID_WALL, plan->cells[i] == GRID_FLOOR);
    }
    return true;
}

static void close_map(Map *map) {
    TCOD_map_delete(map->peer);
    space_search_free(map->search);
    space_free(map->space);
    level_free(map->level);
    arena_free(&map->arena);
}

static bool read_trips(Arena *arena, const char *name, Trip *trips) {
    const char *path = bench_shared_file(arena_printf(arena, "movingai/%s.map.scen", name));
    FILE *file = path ? fopen(path, "r") : NULL;
    if (!file) {
        return false;
    }
    LIST(Trip) all = {0};
    Trip trip;
    for (char line[512]; fgets(line, sizeof line, file);) {
        if (sscanf(line, "%*d %*s %*d %*d %d %d %d %d", &trip.x0, &trip.y0, &trip.x1, &trip.y1) ==
            4) {
            LIST_PUSH_IN(arena, all, trip);
        }
    }
    fclose(file);
    for (size_t i = 0; all.count && i < TRIPS; i++) {
        trips[i] = all.items[i * all.count / TRIPS];
    }
    return all.count > 0;
}

static Vec3 eye_at(int x, int y) {
    return (Vec3){(float)x + 0.5f, (float)y + 0.5f, 1.6f};
}

static double time_paths_us(const Map *map, const Trip *trips, bool smoothed) {
    double start_s = bench_cpu_s();
    for (const Trip *trip = trips; trip < trips + TRIPS; trip++) {
        SpaceRoute route = {eye_at(trip->x0, trip->y0), eye_at(trip->x1, trip->y1), 0.35f};
        SpacePath path;
        if (smoothed) {
            space_path(map->space, map->search, &route, &path);
        } else {
            grid_octile_length(map->space, map->search, route.from, route.to);
        }
    }
    return (bench_cpu_s() - start_s) * 1e6 / TRIPS;
}

static double time_peer_paths_us(const Map *map, const Trip *trips) {
    TCOD_path_t path = TCOD_path_new_using_map(map->peer, 1.41421356f);
    double start_s = bench_cpu_s();
    for (const Trip *trip = trips; trip < trips + TRIPS; trip++) {
        TCOD_path_compute(path, trip->x0, trip->y0, trip->x1, trip->y1);
    }
    double taken_s = bench_cpu_s() - start_s;
    TCOD_path_delete(path);
    return taken_s * 1e6 / TRIPS;
}

static void compare_paths(const char *name, double target) {
    Map map;
    Trip trips[TRIPS];
    if (!open_map(&map, name)) {
        return;
    }
    if (read_trips(&map.arena, name, trips)) {
        double peer[ROUNDS], plain[ROUNDS], smoothed[ROUNDS];
        for (int i = 0; i < ROUNDS; i++) {
            peer[i] = time_peer_paths_us(&map, trips);
            smoothed[i] = time_paths_us(&map, trips, true);
            plain[i] = time_paths_us(&map, trips, false);
        }
        double ours_us = bench_quantile(plain, ROUNDS, 0.5);
        double peer_us = bench_quantile(peer, ROUNDS, 0.5);
        bench_at_least(arena_printf(&map.arena, "path on %s, times libtcod", name),
                       peer_us / ours_us, target, "%.1f us (%.1f with smoothing) against %.0f us",
                       ours_us, bench_quantile(smoothed, ROUNDS, 0.5), peer_us);
    }
    close_map(&map);
}

BENCH(grid_paths) {
    compare_paths("den520d", 80);
    compare_paths("brc202d", 35);
    compare_paths("Aftershock", 190);
}

static bool peer_sees(const Map *map, Trip line) {
    TCOD_bresenham_data_t data;
    TCOD_line_init_mt(line.x0, line.y0, line.x1, line.y1, &data);
    for (int x, y; !TCOD_line_step_mt(&x, &y, &data);) {
        if (!TCOD_map_is_transparent(map->peer, x, y)) {
            return false;
        }
    }
    return true;
}

// Between the middles of floor cells, in any direction.
static Trip random_line(const Map *map, Random *random) {
    const GridPlan *plan = grid_plan(map->level);
    for (;;) {
        int x = (int)random_below(random, (uint32_t)plan->width);
        int y = (int)random_below(random, (uint32_t)plan->height);
        Vec2 way = vec2_scale(vec2_heading(random_between(random, 0, 360)), LINE_CELLS);
        Trip line = {x, y, x + maths_round(way.x), y + maths_round(way.y)};
        if (level_island(map->level, eye_at(x, y)) &&
            level_island(map->level, eye_at(line.x1, line.y1))) {
            return line;
        }
    }
}

BENCH(grid_sight_lines) {
    Map map;
    if (!open_map(&map, "den520d")) {
        return;
    }
    Random random = 1;
    Trip *lines = ARENA_NEW(&map.arena, Trip, LINES);
    for (int i = 0; i < LINES; i++) {
        lines[i] = random_line(&map, &random);
    }
    double ours[ROUNDS], peer[ROUNDS], clear = 0, peer_clear = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start_s = bench_cpu_s();
        for (const Trip *line = lines; line < lines + LINES; line++) {
            clear += space_sight(map.space, eye_at(line->x0, line->y0), eye_at(line->x1, line->y1),
                                 NULL);
        }
        double middle_s = bench_cpu_s();
        for (int i = 0; i < LINES; i++) {
            peer_clear += peer_sees(&map, lines[i]);
        }
        ours[round] = LINES / 1e6 / (middle_s - start_s);
        peer[round] = LINES / 1e6 / (bench_cpu_s() - middle_s);
    }
    double rate = bench_quantile(ours, ROUNDS, 0.5), peer_rate = bench_quantile(peer, ROUNDS, 0.5);
    bench_at_least("grid sight line, times libtcod", rate / peer_rate, 4,
                   "%.1f against %.1f million a second; %.0f%% and %.0f%% clear", rate, peer_rate,
                   100 * clear / LINES / ROUNDS, 100 * peer_clear / LINES / ROUNDS);
    close_map(&map);
}
