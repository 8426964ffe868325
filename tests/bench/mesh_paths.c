// Paths on a mesh, and what it costs to open or shut one door among many.
#include "base/random.h"
#include "space/mesh.h"
#include "tests/bench/bench.h"
#include "tests/bench/obj.h"

enum { PATHS = 2000, ROUNDS = 9, DOORS = 1000, TOGGLES = 400 };

static Vec3 any_floor(const Space *space, Random *random) {
    Box bounds = level_bounds(space_level(space));
    for (Vec3 at;;) {
        at.x = random_between(random, bounds.low.x, bounds.high.x);
        at.y = random_between(random, bounds.low.y, bounds.high.y);
        at.z = random_between(random, bounds.low.z, bounds.high.z);
        if (space_floor(space, at, false, &at))
            return at;
    }
}

static void time_paths(const char *name, const Space *space) {
    SpaceSearch *search = space_search_new(space);
    SpaceRoute *routes = memory_new(PATHS, sizeof *routes);
    Random random = 1;
    for (int i = 0; i < PATHS; i++) {
        routes[i] = (SpaceRoute){any_floor(space, &random), .radius_m = 0.35f};
        routes[i].to = any_floor(space, &random);
    }
    double seconds[ROUNDS], length_m = 0, found = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = bench_cpu_s();
        for (int i = 0; i < PATHS; i++) {
            SpacePath path;
            space_path(space, search, &routes[i], &path);
            length_m += path.status == SPACE_PATH_FOUND ? path.length_m : 0;
            found += path.status == SPACE_PATH_FOUND;
        }
        seconds[round] = bench_cpu_s() - start;
    }
    bench_note("microseconds for a path on a mesh",
               bench_quantile(seconds, ROUNDS, 0.5) / PATHS * 1e6,
               "%s: %.0f of %d arrive, after %.2f m on average", name, found / ROUNDS, PATHS,
               length_m / found);
    free(routes);
    space_search_free(search);
}

static Level *bake(Triangles *triangles) {
    MeshPlan plan = {triangles->items, triangles->count, 0, {0.4f, 1.8f, 0.5f, 45}};
    Bytes baked = {0};
    Level *level = mesh_level_new(&plan, (Span){0}, &baked, (MeshProgress){0}, NULL);
    bytes_free(&baked);
    LIST_FREE(*triangles);
    return level;
}

// They stand 4 m apart on one floor, 130 m square.
BENCH(mesh_doors) {
    Triangles floor = {0};
    LIST_PUSH(floor, (Triangle){{0, 0, 0}, {130, 0, 0}, {130, 130, 0}});
    LIST_PUSH(floor, (Triangle){{0, 0, 0}, {130, 130, 0}, {0, 130, 0}});
    Level *level = bake(&floor);
    Space *space = space_new(level);
    SpaceObstacle *doors = memory_new(DOORS, sizeof *doors);
    Random random = 2;
    for (uint32_t i = 0; i < DOORS; i++) {
        Vec3 at = {2 + 4 * (float)(i % 32), 2 + 4 * floorf((float)i / 32), 0};
        doors[i] = (SpaceObstacle){
            i + 1, {at, vec3_add(at, (Vec3){1.2f, 0.2f, 2})}, true, .gate = SPACE_GATE_DOOR};
    }
    double start = bench_cpu_s();
    space_set_obstacles(space, doors, DOORS);
    double all_s = bench_cpu_s() - start;
    start = bench_cpu_s();
    for (int i = 0; i < TOGGLES; i++) {
        doors[random_below(&random, DOORS)].stops_feet ^= true;
        space_set_obstacles(space, doors, DOORS);
    }
    double one_s = (bench_cpu_s() - start) / TOGGLES;
    bench_at_most("toggling one door, over laying all 1,000", one_s / all_s, 0.1,
                  "%.2f against %.1f ms", one_s * 1e3, all_s * 1e3);
    free(doors);
    space_free(space);
    level_free(level);
}

static void measure(const char *name) {
    const char *path = bench_shared_file(name);
    if (!path)
        return;
    Triangles triangles = read_obj(path);
    Level *level = bake(&triangles);
    Space *space = space_new(level);
    time_paths(name, space);

    space_free(space);
    level_free(level);
}

BENCH(mesh_paths) {
    measure("meshes/nav_test.obj");
    measure("meshes/dungeon.obj");
}
