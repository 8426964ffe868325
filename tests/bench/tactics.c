// The slowest ticks of a game that leans on spots, links and searching: 200 agents in `horde`.
#include "load/load.h"
#include "sim/state/world.h"
#include "tests/bench/bench.h"
#include "tests/bench/plaza.h"

#include <stdio.h>
#include <stdlib.h>

// Nobody can be hurt, so the numbers hold. The four players keep slipping out of sight.
static const char WORLD[] =
    "extends: horde\n"
    "expect: []\n"
    "links:\n"
    "  - {type: ladder, from: [30.5, 17.5], to: [30.5, 19.5]}\n"
    "  - {type: ladder, from: [46.5, 14.5], to: [46.5, 18.5]}\n"
    "  - {type: ladder, from: [48.5, 29.5], to: [48.5, 33.5]}\n"
    "  - {type: ladder, from: [64.5, 15.5], to: [64.5, 21.5]}\n"
    "  - {type: ladder, from: [64.5, 30.5], to: [64.5, 33.5]}\n"
    "  - {type: ladder, from: [22.5, 34.5], to: [22.5, 37.5]}\n"
    "kinds:\n"
    "  tough: {abstract: true, body: {climbs: true}, params: {damage_scale: 0}}\n"
    "  trooper: {extends: [soldier, tough]}\n"
    "  escort: {extends: [companion, tough]}\n"
    "  quarry:\n"
    "    extends: [player, tough]\n"
    "    body: {solid: false, speeds: {run: 6}}\n"
    "    machines: {life: {states: {run: {repeat: true, execute: {wander: {radius: 90, gait: "
    "run}}}}}}\n"
    "  seeker:\n"
    "    extends: [shambler, tough]\n"
    "    memory: {seconds: 60}\n"
    "    targets: {lost: {when: it.is(player), score: -it.age}}\n"
    "    search: {for: lost}\n"
    "    machines:\n"
    "      hunger:\n"
    "        transitions: {track: null, shamble: not victim and not lost, seek: lost}\n"
    "        states: {track: null, seek: {execute: {search: run}}}\n"
    "  lurker:\n"
    "    extends: [seeker]\n"
    "    spots:\n"
    "      lair: {from: {radius: 12}, when: 'not clear(it, lost)', cost: path_length(it), claim: "
    "true}\n"
    "    machines:\n"
    "      hunger: {states: {seek: {repeat: true, execute: [{go_to: best(lair)}, {wait: 1}]}}}\n"
    "spawn:\n"
    "  - {kind: quarry, count: 4}\n"
    "  - {kind: escort, count: 4}\n"
    "  - {kind: trooper, count: 32}\n"
    "  - {kind: lurker, count: 40}\n"
    "  - {kind: seeker, count: 120}\n";

BENCH(tactics) {
    enum { TICKS = 120 * PLAZA_RATE };
    static double taken_ms[TICKS];
    Bundle *bundle = bundle_from_text(WORLD);
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    if (!defs) {
        fprintf(stderr, "%s\n", report.notes[0].text.message);
        exit(1);
    }
    World *world = sim_new(defs, 1, 1, NULL);
    uint32_t links = 0, orders = 0;
    for (int i = -PLAZA_WARM_TICKS; i < TICKS; i++) {
        double start_s = bench_cpu_s();
        sim_step(world);
        taken_ms[i < 0 ? 0 : i] = (bench_cpu_s() - start_s) * 1e3;
        DOC_EACH(event, sim_events(world)) {
            links += strcmp(doc_get(event, "type")->text, "link") == 0;
            orders += strcmp(doc_get(event, "type")->text, "squad_order") == 0;
        }
    }
    double p99_ms = bench_quantile(taken_ms, TICKS, 0.99);
    bench_note("ms a tick, for 200 with spots, links and searching",
               bench_quantile(taken_ms, TICKS, 0.5),
               "the slowest took %.1f; %u links were taken, and %u orders given",
               bench_quantile(taken_ms, TICKS, 1), links, orders);
    bench_at_most("its 99th percentile, against DetourCrowd's 10,000",
                  p99_ms / plaza_detour().median_ms, 0.02, "%.2f ms against %.1f", p99_ms,
                  plaza_detour().median_ms);
    sim_free(world);
    defs_release(defs);
    bundle_free(bundle);
    report_free(&report);
}
