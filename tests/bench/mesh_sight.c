// Sight lines through a mesh, beside Embree and beside a test of every triangle.
#include "base/random.h"
#include "tests/bench/bench.h"
#include "tests/bench/obj.h"
#include "tests/unit/space/every_triangle.h"

#include <embree3/rtcore.h>

enum { LINES = 200000, ROUNDS = 9, CHECKED = 20000 };

typedef struct {
    Vec3 from, to;
} Line;

// 20 m long, from eye height over random points of the floor.
static Line *choose_lines(const Space *space) {
    Line *lines = memory_new(LINES, sizeof *lines);
    Box bounds = level_bounds(space_level(space));
    Random random = 1;
    for (int i = 0; i < LINES;) {
        Vec3 at = {random_between(&random, bounds.low.x, bounds.high.x)};
        at.y = random_between(&random, bounds.low.y, bounds.high.y);
        if (!space_floor(space, at, true, &at))
            continue;
        at = vec3_raise(at, 1.6f);
        Vec2 way = vec2_scale(vec2_heading(random_between(&random, 0, 360)), 20);
        lines[i++] = (Line){at, vec3_shift(at, way)};
    }
    return lines;
}

static RTCScene embree_scene(RTCDevice device, const Triangles *triangles) {
    RTCScene scene = rtcNewScene(device);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    Triangle *corners = rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vec3), 3 * triangles->count);
    unsigned *indices =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                3 * sizeof(unsigned), triangles->count);
    for (unsigned i = 0; i < 3 * triangles->count; i++) {
        corners[i / 3] = triangles->items[i / 3];
        indices[i] = i;
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    return scene;
}

static bool embree_clear(RTCScene scene, Line line) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    Vec3 way = vec3_sub(line.to, line.from);
    struct RTCRay ray = {line.from.x, line.from.y, line.from.z, 0, way.x, way.y, way.z, 0, 1, ~0u};
    rtcOccluded1(scene, &context, &ray);
    return ray.tfar > 0;
}

static void race(const char *name, const Space *space, const Triangles *triangles,
                 const Line *lines) {
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene scene = embree_scene(device, triangles);
    double ours[ROUNDS], theirs[ROUNDS];
    int clear[2] = {0, 0};
    for (int round = 0; round < ROUNDS; round++) {
        double start = bench_cpu_s();
        for (int i = 0; i < LINES; i++)
            clear[0] += space_sight(space, lines[i].from, lines[i].to, NULL);
        double middle = bench_cpu_s();
        for (int i = 0; i < LINES; i++)
            clear[1] += embree_clear(scene, lines[i]);
        ours[round] = middle - start;
        theirs[round] = bench_cpu_s() - middle;
    }
    double our_s = bench_quantile(ours, ROUNDS, 0.5), their_s = bench_quantile(theirs, ROUNDS, 0.5);
    bench_at_least("mesh sight lines a second, over Embree's", their_s / our_s, 0.5,
                   "%s: %.1f against %.1f million; %d and %d of %d clear", name,
                   LINES / our_s / 1e6, LINES / their_s / 1e6, clear[0] / ROUNDS, clear[1] / ROUNDS,
                   LINES);
    rtcReleaseScene(scene);
    rtcReleaseDevice(device);
}

static void measure(const char *name) {
    const char *path = bench_shared_file(name);
    if (!path)
        return;
    Triangles triangles = read_obj(path);
    MeshPlan plan = {triangles.items, triangles.count, 0, {0.4f, 1.8f, 0.5f, 45}};
    Bytes baked = {0};
    Level *level = mesh_level_new(&plan, (Span){0}, &baked, (MeshProgress){0}, NULL);
    Space *space = space_new(level);
    Line *lines = choose_lines(space);
    race(name, space, &triangles, lines);
    int wrong = 0;
    for (const Line *line = lines; line < lines + CHECKED; line++)
        wrong += space_sight(space, line->from, line->to, NULL) !=
                 (every_triangle(triangles.items, triangles.count, line->from, line->to) == 1);
    bench_at_most("mesh sight lines unlike a test of every triangle", wrong, 0, "%s: of %d", name,
                  CHECKED);
    free(lines);
    space_free(space);
    level_free(level);
    bytes_free(&baked);
    LIST_FREE(triangles);
}

BENCH(mesh_sight) {
    measure("meshes/nav_test.obj");
    measure("meshes/dungeon.obj");
}
