// Whole minds in the crowd scene: the standard kinds, mixed evenly, through sim_step. Nobody can be
// hurt, so the population holds while soldiers and wolves fight and wolves chase deer.
#include "load/load.h"
#include "sim/state/world.h"
#include "tests/bench/bench.h"
#include "tests/bench/plaza.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double mean_ms, median_ms, low_ms, high_ms, p99_ms, bytes_each, plans;
    uint32_t alive, soldiers, soldiers_with_enemy; // at the end
    uint64_t hash;
    SimProfile profile;
} Run;

typedef enum {
    PLAIN,
    SHUFFLED, // born a few at a time, so that neighbours are not neighbours in memory
    OPEN,     // with level of detail, round 16 players who run about, far apart
} Variant;

// The bands are those of docs/detail.md, and of far_world.py.
static void add_players(Bytes *yaml, int side) {
    enum { ACROSS = 4, PILLARS_APART_M = 20 };
    for (int i = 0; i < ACROSS * ACROSS; i++) {
        int x = side * (2 * (i % ACROSS) + 1) / (2 * ACROSS),
            y = side * (2 * (i / ACROSS) + 1) / (2 * ACROSS);
        bytes_printf(yaml, "  - {kind: roamer, at: [%d, %d], set: {damage_scale: 0}}\n",
                     x - x % PILLARS_APART_M, y - y % PILLARS_APART_M);
    }
    bytes_printf(yaml,
                 "kinds:\n  roamer:\n    extends: player\n"
                 "    machines: {m: {execute: {wander: {radius: 60, gait: run}}, repeat: true}}\n"
                 "detail: {bands: [{beyond: 40, slower: 3}, {beyond: 100, slower: 10}]}\n");
}

static const Defs *variant_world(uint32_t agents, Variant variant) {
    static const struct {
        const char *kind;
        uint32_t percent;
    } mix[] = {{"wolf", 20}, {"deer", 50}, {"soldier", 25}, {"android", 5}};
    Bytes yaml = {0};
    int side = plaza_side_m(agents);
    bytes_printf(&yaml, "level:\n  rows: |");
    for (int row = 0; row < side; row++) {
        bytes_printf(&yaml, "\n    ");
        for (int column = 0; column < side; column++)
            *bytes_extend(&yaml, 1) = plaza_is_pillar(column, row) ? '#' : '.';
    }
    bytes_printf(&yaml, "\nspawn:\n");
    uint32_t rounds = variant == SHUFFLED ? agents / 100 : 1;
    for (uint32_t round = 0; round < rounds; round++)
        for (size_t i = 0; i < sizeof mix / sizeof *mix; i++)
            bytes_printf(&yaml, "  - {kind: %s, count: %u, set: {damage_scale: 0}}\n", mix[i].kind,
                         agents / 100 * mix[i].percent / rounds);
    if (variant == OPEN)
        add_players(&yaml, side);
    Bundle *bundle = bundle_from_text(bytes_text(&yaml));
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    if (!defs) {
        fprintf(stderr, "%s\n", report.notes[0].text.message);
        exit(1);
    }
    report_free(&report);
    bundle_free(bundle);
    bytes_free(&yaml);
    return defs;
}

const Defs *plaza_world(uint32_t agents) {
    return variant_world(agents, PLAIN);
}

static double heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)heap.uordblks + (double)heap.hblkhd;
}

static uint64_t cpu_ns(void) {
    return (uint64_t)(bench_cpu_s() * 1e9);
}

static uint64_t wall_ns(void) {
    return (uint64_t)(bench_wall_s() * 1e9);
}

static void take_census(const World *world, Run *run) {
    const Kind *soldier = defs_kind(world->defs, "soldier", NULL);
    const Slot *enemy = scope_slot(&soldier->scope, "enemy");
    AGENT_EACH(slot, world) {
        const Presence *agent = &world->presences[slot];
        run->alive += agent->kind->body.type == BODY_CREATURE && !(agent->tags & TAG(dead));
        run->soldiers += agent->kind == soldier;
        run->soldiers_with_enemy +=
            agent->kind == soldier && slot_read(enemy, world->rows[slot]).agent;
    }
}

static Run run(uint32_t agents, Variant variant, int threads, int ticks, double (*clock_s)(void)) {
    const Defs *defs = variant_world(agents, variant);
    Run result = {.bytes_each = heap_bytes(), .profile.now_ns = threads > 1 ? wall_ns : cpu_ns};
    World *world = sim_new(defs, 1, threads, NULL);
    double taken_ms[PLAZA_TICKS];
    for (int i = -PLAZA_WARM_TICKS; i < ticks; i++) {
        sim_profile(world, i >= 0 ? &result.profile : NULL);
        double start_s = clock_s();
        sim_step(world);
        if (i < 0)
            continue;
        taken_ms[i] = (clock_s() - start_s) * 1e3;
        result.mean_ms += taken_ms[i] / ticks;
        DOC_EACH(event, sim_events(world))
            result.plans += doc_get(event, "goal") && doc_get(event, "actions") ? 1.0 / ticks : 0;
    }
    result.bytes_each = (heap_bytes() - result.bytes_each) / agents;
    result.median_ms = bench_quantile(taken_ms, (size_t)ticks, 0.5);
    result.low_ms = bench_quantile(taken_ms, (size_t)ticks, 0.25);
    result.high_ms = bench_quantile(taken_ms, (size_t)ticks, 0.75);
    take_census(world, &result);
    result.p99_ms = bench_quantile(taken_ms, (size_t)ticks, 0.99);
    result.hash = sim_hash(world);
    sim_free(world);
    defs_release(defs);
    return result;
}

static void note_run(const char *what, const Run *run) {
    const SimProfile *profile = &run->profile;
    bench_note(what, run->median_ms,
               "quartiles %.1f and %.1f; each tick %.0f moved, %.0f sensed, %.0f thought and %.0f "
               "made a plan",
               run->low_ms, run->high_ms, (double)profile->moved / PLAZA_TICKS,
               (double)profile->sensed / PLAZA_TICKS, (double)profile->thought / PLAZA_TICKS,
               run->plans);
}

BENCH(whole_tick) {
    Run one = run(10000, PLAIN, 1, PLAZA_TICKS, bench_cpu_s);
    const SimProfile *profile = &one.profile;
    note_run("ms a tick, for 10,000", &one);
    for (int phase = 0; phase < SIM_PHASES; phase++)
        bench_note("  of which", (double)profile->phase_ns[phase] / 1e6 / PLAZA_TICKS, "%s",
                   sim_phase_names[phase]);
    bench_at_least("alive at the end", one.alive, 9500, "%u of %u soldiers have an enemy",
                   one.soldiers_with_enemy, one.soldiers);
    bench_at_most("99th percentile, against the mean", one.p99_ms / one.mean_ms, 2,
                  "%.1f ms against %.1f", one.p99_ms, one.mean_ms);
    bench_at_most("a whole tick, against DetourCrowd's walking",
                  one.median_ms / plaza_detour().median_ms, 0.18, "%.1f ms against %.1f",
                  one.median_ms, plaza_detour().median_ms);
    Run shuffled = run(10000, SHUFFLED, 1, PLAZA_TICKS, bench_cpu_s);
    note_run("ms a tick, born in no order", &shuffled);
}

BENCH(open_world) {
    Run open = run(100000, OPEN, 2, PLAZA_TICKS, bench_wall_s);
    double peer_ms = plaza_detour().median_ms;
    note_run("ms a tick, for 100,000 on two threads", &open);
    for (int phase = 0; phase < SIM_PHASES; phase++)
        bench_note("  of which", (double)open.profile.phase_ns[phase] / 1e6 / PLAZA_TICKS, "%s",
                   sim_phase_names[phase]);
    bench_at_most("an open world, against DetourCrowd's 10,000", open.median_ms / peer_ms, 0.5,
                  "%.1f ms against %.1f", open.median_ms, peer_ms);
    bench_at_most("its 99th percentile", open.p99_ms / peer_ms, 0.75, "%.1f ms", open.p99_ms);
}

BENCH(scaling) {
    enum { TICKS = 5 * PLAZA_RATE };
    Run one = run(10000, PLAIN, 1, TICKS, bench_wall_s),
        two = run(10000, PLAIN, 2, TICKS, bench_wall_s),
        many = run(100000, PLAIN, 1, TICKS, bench_wall_s);
    bench_at_least("two threads, against one",
                   one.hash == two.hash ? one.median_ms / two.median_ms : 0, 1.8,
                   "%.1f ms against %.1f; the hashes %s", two.median_ms, one.median_ms,
                   one.hash == two.hash ? "agree" : "DIFFER");
    bench_at_most("100,000 agents, against 10,000", many.median_ms / one.median_ms, 12,
                  "%.0f ms a tick (quartiles %.0f and %.0f)", many.median_ms, many.low_ms,
                  many.high_ms);
    bench_at_most("bytes for each agent", many.bytes_each, 4096,
                  "all that the world allocates, over 100,000");
}
