// Cost must grow as the work does: each scene runs at one size and at ten times that, and the CPU
// times of their ticks are compared. Nobody can be hurt, so the numbers hold.
#include "base/list.h"
#include "load/load.h"
#include "sim/sim.h"
#include "tests/bench/bench.h"
#include "tests/bench/plaza.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL = 200, LARGE = 10 * SMALL, TICKS = 6 * PLAZA_RATE, TICKS_A_TURN = 30 };
static const double MOST_GROWTH = 13;

typedef struct {
    const char *kind;
    int percent; // of the scene's size; 0 for a single one
} Share;

typedef struct {
    const char *name;
    Share shares[4];
    bool on_one_spot; // in a field of one size; otherwise the area grows in step
} Scenario;

static const Scenario SCENARIOS[] = {
    {"soldiers and wolves alone", {{"soldier", 50}, {"wolf", 50}}},
    {"smoke clouds", {{"soldier", 50}, {"wolf", 50}, {"smoke", 100}}},
    {"lockers and vents", {{"prowler", 100}, {"locker", 100}, {"vent", 100}}},
    {"  the same, with nobody looking for them", {{"deer", 100}, {"locker", 100}, {"vent", 100}}},
    {"desks", {{"soldier", 100}, {"desk", 100}}},
    {"lights", {{"soldier", 50}, {"wolf", 50}, {"light", 100}}},
    {"doors", {{"soldier", 50}, {"wolf", 50}, {"door", 100}}},
    {"blocks", {{"soldier", 50}, {"wolf", 50}, {"block", 100}}},
    {"`named` lookups", {{"caller", 100}}},
    {"soldiers on one spot", {{"soldier", 100}}, true},
    {"soldiers on one spot, with an enemy", {{"soldier", 100}, {"player"}}, true},
    {"deer on one spot", {{"deer", 100}}, true},
    {"deer on one spot, with a wolf", {{"deer", 100}, {"wolf"}}, true},
    {"soldiers and wolves on one spot", {{"soldier", 50}, {"wolf", 50}}, true},
};

// These two ask their questions at every think.
static const char KINDS[] =
    "kinds:\n"
    "  prowler:\n"
    "    extends: deer\n"
    "    machines:\n"
    "      asking: {states: {ask: {transitions: {ask: {when: "
    "\"distance(nearest_free(hiding_place)) + distance(nearest('vent')) < 0\"}}}}}\n"
    "  caller:\n"
    "    extends: deer\n"
    "    machines:\n"
    "      asking: {states: {ask: {transitions: {ask: {when: "
    "\"named('caller_1') == named('caller_2')\"}}}}}\n";

static void write_world(Bytes *yaml, const Scenario *scenario, int size) {
    // Twice the crowd scene's area, since there are things in it too.
    int side = plaza_side_m(2 * (uint32_t)(scenario->on_one_spot ? LARGE : size));
    bytes_printf(yaml, "%slevel:\n  light: 0.6\n  rows: |", KINDS);
    for (int row = 0; row < side; row++) {
        bytes_printf(yaml, "\n    ");
        for (int column = 0; column < side; column++)
            *bytes_extend(yaml, 1) = plaza_is_pillar(column, row) ? '#' : '.';
    }
    bytes_printf(yaml, "\nspawn:\n");
    for (size_t i = 0; i < COUNT_OF(scenario->shares) && scenario->shares[i].kind; i++) {
        const Share *share = &scenario->shares[i];
        bytes_printf(yaml, "  - {kind: %s, name: %s, count: %d, set: {damage_scale: 0}",
                     share->kind, share->kind, share->percent ? size * share->percent / 100 : 1);
        if (scenario->on_one_spot)
            bytes_printf(yaml, ", at: [%d, %d]", side / 40 * 20 + (share->percent ? 0 : 6),
                         side / 40 * 20);
        else
            bytes_printf(yaml, ", area: [0, 0, %d, %d]", side, side);
        bytes_printf(yaml, "}\n");
    }
}

static World *start(const Scenario *scenario, int size) {
    Bytes yaml = {0};
    write_world(&yaml, scenario, size);
    Bundle *bundle = bundle_from_text(bytes_text(&yaml));
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    Error error = {0};
    World *world = defs ? sim_new(defs, 1, 1, &error) : NULL;
    if (!world) {
        fprintf(stderr, "%s\n", defs ? error.message : report.notes[0].text.message);
        exit(1);
    }
    defs_release(defs);
    report_free(&report);
    bundle_free(bundle);
    bytes_free(&yaml);
    // A heap is timed from the start, when it is at its worst.
    for (int i = 0; i < (scenario->on_one_spot ? 1 : PLAZA_RATE); i++)
        sim_step(world);
    return world;
}

// The two take turns, so that a change in the machine's load falls on both.
static void compare(const Scenario *scenario) {
    World *worlds[] = {start(scenario, SMALL), start(scenario, LARGE)};
    double tick_ms[2] = {0};
    for (int turn = 0; turn < 2 * TICKS / TICKS_A_TURN; turn++) {
        double start_s = bench_cpu_s();
        for (int i = 0; i < TICKS_A_TURN; i++)
            sim_step(worlds[turn % 2]);
        tick_ms[turn % 2] += (bench_cpu_s() - start_s) * 1e3 / TICKS;
    }
    bench_at_most(scenario->name, tick_ms[1] / tick_ms[0], MOST_GROWTH,
                  "%.2f ms a tick for %d, against %.3f for %d", tick_ms[1], LARGE, tick_ms[0],
                  SMALL);
    sim_free(worlds[0]);
    sim_free(worlds[1]);
}

// SCENE=word runs only the scenes whose names hold the word, for a profiler.
BENCH(growth) {
    const char *word = getenv("SCENE");
    for (size_t i = 0; i < COUNT_OF(SCENARIOS); i++)
        if (!word || strstr(SCENARIOS[i].name, word))
            compare(&SCENARIOS[i]);
}
