// What recording costs in time and on disk, and what a seek costs, with 1,000 agents for an hour.
#include "base/random.h"
#include "load/load.h"
#include "session/read/playback.h"
#include "session/write/recorder.h"
#include "sim/view/scene.h"
#include "tests/bench/bench.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { AGENTS = 1000, SIDE_M = 160, RATE = 30, BLOCK = 150, PAIRS = 40, SEEKS = 100 };

// SESSION_MINUTES shortens the hour, for a quick look.
static uint32_t length_ticks(void) {
    const char *minutes = getenv("SESSION_MINUTES");
    uint32_t ticks = (minutes ? (uint32_t)strtoul(minutes, NULL, 10) : 60) * 60 * RATE;
    return ticks > PAIRS * BLOCK ? ticks : PAIRS * BLOCK;
}

// Standard kinds, hunting and grazing. The dead are replaced, so that the load stays the same.
static const char herds[] = "spawn:\n"
                            "  - {kind: wolf, count: 100, area: [0, 0, 160, 160], replenish: 1}\n"
                            "  - {kind: deer, count: 900, area: [0, 0, 160, 160], replenish: 1}\n";

// The worst for a recording: simple minds, whose memories are always full and always changing.
static const char throng[] =
    "spawn: [{kind: walker, count: 1000, area: [0, 0, 160, 160]}]\n"
    "kinds:\n"
    "  walker:\n"
    "    body: {speeds: {walk: 1.5}}\n"
    "    senses:\n"
    "      eyes: {type: sight, notices: [walker], cones: [{angle: 120, range: 10}]}\n"
    "    targets: {other: {when: it.visible, score: -it.distance}}\n"
    "    machines:\n"
    "      life:\n"
    "        states:\n"
    "          roam:\n"
    "            execute: {wander: {radius: 20}}\n"
    "            transitions: {greet: done and other, rest: done or failed}\n"
    "          greet: {execute: [{face: other}, {wait: 1}], transitions: {roam: done or failed}}\n"
    "          rest: {execute: {wait: 1}, transitions: {roam: done}}\n";

// The floor of the crowd scene: 25 square metres each, and a pillar every 20 m.
static Bundle *make_world(const char *agents) {
    Bytes text = {0};
    bytes_printf(&text, "format: 1\n%slevel:\n  rows:\n", agents);
    for (int y = 0; y < SIDE_M; y++) {
        bytes_printf(&text, "    - '");
        for (int x = 0; x < SIDE_M; x++)
            bytes_printf(&text, x % 20 / 2 == 5 && y % 20 / 2 == 5 ? "#" : ".");
        bytes_printf(&text, "'\n");
    }
    Bundle *bundle = bundle_from_text(bytes_text(&text));
    bytes_free(&text);
    return bundle;
}

static void require(bool fine, const Error *error) {
    if (!fine) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

// This thread's CPU time.
typedef struct {
    double all_s, scene_s;
} Spent;

// A block holds one keyframe.
static Spent run_block(World *world, Recorder *recorder) {
    double start = bench_cpu_s(), scene_s = 0;
    for (int i = 0; i < BLOCK; i++) {
        sim_step(world);
        if (!recorder)
            continue;
        scene_s -= bench_cpu_s();
        sim_scene(world);
        scene_s += bench_cpu_s();
        recorder_tick(recorder, world);
    }
    return (Spent){bench_cpu_s() - start, scene_s};
}

static double other_threads_s(void) {
    return (double)clock() / CLOCKS_PER_SEC - bench_cpu_s();
}

// Two copies of one run take turns. Returns what a tick costs unrecorded.
static double measure_ticks(World *plain, World *recorded, Recorder *recorder) {
    double added[PAIRS], scene[PAIRS], tick_s[PAIRS], writer_s = other_threads_s();
    for (int i = 0; i < PAIRS; i++) {
        double without = run_block(plain, NULL).all_s;
        Spent with = run_block(recorded, recorder);
        added[i] = (with.all_s / without - 1) * 100;
        scene[i] = with.scene_s / without * 100;
        tick_s[i] = without / BLOCK;
    }
    double median_s = bench_quantile(tick_s, PAIRS, 0.5);
    bench_at_most("recording adds to the tick, %", bench_quantile(added, PAIRS, 0.5), 10,
                  "a tick of %.3f ms; scene, keyframes and ring included", median_s * 1e3);
    bench_note("of which making the scene", bench_quantile(scene, PAIRS, 0.5),
               "a client that takes every topic needs it too");
    bench_note("the writer's own thread, % of a tick",
               (other_threads_s() - writer_s) / (PAIRS * BLOCK) / median_s * 100, "CPU time");
    return median_s;
}

static double count_moves(Playback *player, uint32_t ticks) {
    double moves = 0;
    Error error;
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        const Scene *scene = playback_seek(player, tick, &error);
        require(scene != NULL, &error);
        for (uint32_t i = 0; i < scene->count; i++)
            moves += scene->agents[i].pose_changed == scene->serial;
    }
    return moves;
}

static void measure_file(const char *path, uint32_t ticks, double tick_s) {
    Error error;
    Session *session = session_open(path, &error);
    require(session != NULL, &error);
    Playback *player = playback_new(session);
    double moves = count_moves(player, ticks), agent_ticks = (double)AGENTS * ticks;
    Db *db = session->db;
    double poses = (double)db_run(db, "SELECT sum(length(poses)) FROM frames", "");
    double total =
        (double)(db_run(db, "PRAGMA page_count", "") * db_run(db, "PRAGMA page_size", ""));
    bench_at_most("a moving agent's pose, bytes a tick", poses / moves, 4,
                  "all pose data, over the %.0f%% of agent ticks that moved",
                  moves / agent_ticks * 100);
    bench_at_most("the whole file, bytes an agent a tick", total / agent_ticks, 6,
                  "%.0f MB an hour", total / (1 << 20) * 3600 * RATE / ticks);
    double seek_s[SEEKS];
    Random random = 1;
    for (int i = 0; i < SEEKS; i++) {
        // The tick before a full frame is the furthest from one.
        uint32_t tick = (random_below(&random, ticks / BLOCK) + 1) * BLOCK - 1;
        double start = bench_cpu_s();
        require(playback_seek(player, tick, &error) != NULL, &error);
        seek_s[i] = bench_cpu_s() - start;
    }
    double worst_s = bench_quantile(seek_s, SEEKS, 1);
    bench_at_most("the worst seek, in ticks", worst_s / tick_s, 300,
                  "%.1f ms, of %d seeks in %u minutes", worst_s * 1e3, SEEKS, ticks / RATE / 60);
    playback_free(player);
    session_close(session);
}

// Only a `whole` run goes on for the hour.
static void measure(const char *agents, bool whole) {
    char path[64];
    snprintf(path, sizeof path, "build/bench-%d.db", (int)getpid());
    Bundle *bundle = make_world(agents);
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    require(defs != NULL, report.count ? &report.notes[0].text : &(Error){"no world"});
    Error error;
    World *plain = sim_new(defs, 1, 1, &error), *recorded = sim_new(defs, 1, 1, &error);
    require(plain && recorded, &error);
    RecorderOptions options = {.path = path, .seed = 1, .wait = true, .ring = true};
    Recorder *recorder = recorder_new(&options, recorded, bundle, &error);
    require(recorder != NULL, &error);
    double tick_s = measure_ticks(plain, recorded, recorder);
    while (whole && sim_tick(recorded) < length_ticks())
        run_block(recorded, recorder);
    require(recorder_close(recorder, recorded, &error), &error);
    measure_file(path, sim_tick(recorded), tick_s);
    unlink(path);
    sim_free(plain);
    sim_free(recorded);
    defs_release(defs);
    report_free(&report);
    bundle_free(bundle);
}

BENCH(sessions_of_herds) {
    measure(herds, true);
}

BENCH(sessions_of_a_throng) {
    measure(throng, false);
}
