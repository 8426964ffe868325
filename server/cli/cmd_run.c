// menace run
#include "base/jobs.h"
#include "base/list.h"
#include "cli/cli.h"
#include "session/write/recorder.h"
#include "soak/script/script.h"
#include "soak/start.h"

#include <signal.h>
#include <string.h>
#include <uv.h>

// Tick times are counted in buckets 1% apart, so that any length of run takes the same memory.
enum { BUCKETS = 2400 };
static const double BUCKET_RATIO = 1.01, FIRST_BUCKET_MS = 1e-5;

typedef struct {
    uint32_t ticks, buckets[BUCKETS];
    double total_ms, longest_ms;
    Doc *events; // a count for each type
    SimProfile profile;
} Tally;

static volatile sig_atomic_t interrupted;

static void interrupt(int number) {
    interrupted = 1;
    signal(number, SIG_DFL);
}

static void count_tick(Tally *tally, double ms, const Doc *events) {
    double bucket = log(fmax(ms, FIRST_BUCKET_MS) / FIRST_BUCKET_MS) / log(BUCKET_RATIO);
    tally->buckets[(int)fmin(bucket, BUCKETS - 1)]++;
    tally->ticks++;
    tally->total_ms += ms;
    tally->longest_ms = fmax(tally->longest_ms, ms);
    DOC_EACH(event, events) {
        const char *type = doc_text(doc_get(event, "type"), "");
        Doc *count = (Doc *)doc_get(tally->events, type);
        (count ? count : doc_add_int(tally->events, arena_text(tally->events->arena, type), 0))
            ->number++;
    }
}

static double quantile_ms(const Tally *tally, double share) {
    double passed = 0;
    int bucket = 0;
    while (bucket < BUCKETS - 1 && (passed += tally->buckets[bucket]) < share * tally->ticks)
        bucket++;
    return fmin(FIRST_BUCKET_MS * pow(BUCKET_RATIO, bucket + 0.5), tally->longest_ms);
}

static Doc *add_phases(Doc *parent, const char *key, const uint64_t ns[SIM_PHASES],
                       uint32_t ticks) {
    Doc *phases = doc_add_map(parent, key);
    for (int phase = 0; phase < SIM_PHASES; phase++)
        if (ns[phase])
            doc_add_float(phases, sim_phase_names[phase], (float)((double)ns[phase] / 1e6 / ticks));
    return phases;
}

// {phases: {PHASE: ms}, kinds: {KIND: {PHASE: ms}}}, each for the mean tick.
static Doc *add_profile(Doc *result, const World *world, const Tally *tally) {
    Doc *profile = doc_add_map(result, "profile");
    add_phases(profile, "phases", tally->profile.phase_ns, tally->ticks);
    Doc *kinds = doc_add_map(profile, "kinds");
    size_t index = 0;
    DOC_EACH(kind, doc_get(defs_describe(sim_defs(world), result->arena), "kinds")) {
        if (!add_phases(kinds, kind->key, tally->profile.kind_ns[index++], tally->ticks)->count)
            doc_remove(kinds, kind->key);
    }
    return profile;
}

static void print_phases(const char *name, const Doc *phases) {
    cli_print("%-16s", name);
    for (int phase = 0; phase < SIM_PHASES; phase++) {
        const Doc *ms = doc_get(phases, sim_phase_names[phase]);
        if (ms)
            cli_print(" %8.4f", ms->number);
        else
            cli_print(" %8s", phases ? "" : sim_phase_names[phase]);
    }
    cli_print("\n");
}

static void print_result(const Doc *args, const World *world, const Tally *tally) {
    Doc *result = doc_new(args->arena, DOC_MAP);
    doc_add_int(result, "ticks", sim_tick(world));
    const char *hash =
        doc_add_printf(result, "hash", "%016llx", (unsigned long long)sim_hash(world))->text;
    doc_add_int(result, "agents", sim_agent_count(world));
    doc_add(result, "events", tally->events);
    static const char *const names[] = {"mean", "p50", "p99", "max"};
    double ms[] = {tally->total_ms / fmax(tally->ticks, 1), quantile_ms(tally, 0.5),
                   quantile_ms(tally, 0.99), tally->longest_ms};
    Doc *times = doc_add_map(result, "tick_ms");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        doc_add_float(times, names[i], (float)ms[i]);
    const Doc *profile = tally->profile.kind_ns ? add_profile(result, world, tally) : NULL;
    if (doc_get(args, "json")) {
        cli_print_json(result);
        return;
    }
    if (doc_get(args, "events"))
        return;
    cli_print("%u ticks (%.1f s of %s), %u agents at the end, hash %s\n", sim_tick(world),
              (double)sim_tick(world) / defs_rate(sim_defs(world)), defs_name(sim_defs(world)),
              sim_agent_count(world), hash);
    cli_print("a tick took %.3f ms on average, %.3f at the 99th percentile, %.3f at most\n", ms[0],
              ms[2], ms[3]);
    DOC_EACH(count, tally->events)
        cli_print("%10.0f %s\n", count->number, count->key);
    if (!profile)
        return;
    print_phases("ms a tick", NULL);
    print_phases("all", doc_get(profile, "phases"));
    DOC_EACH(kind, doc_get(profile, "kinds"))
        print_phases(kind->key, kind);
}

static int run_world(const Doc *args, World *world, Recorder *recorder) {
    Tally *tally = ARENA_NEW(args->arena, Tally, 1);
    tally->events = doc_new(args->arena, DOC_MAP);
    double ticks = doc_number(doc_get(args, "ticks"), 0);
    bool prints_events = doc_get(args, "events") != NULL;
    if (doc_get(args, "profile")) {
        size_t kinds = doc_get(defs_describe(sim_defs(world), args->arena), "kinds")->count;
        tally->profile =
            (SimProfile){.now_ns = uv_hrtime,
                         .kind_ns = arena_alloc(args->arena, kinds * sizeof(uint64_t[SIM_PHASES]))};
        sim_profile(world, &tally->profile);
    }
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    // With no reader left and no recording, the rest of the run would be for nobody.
    Script *script = script_new(world);
    bool refused = false;
    while (tally->ticks < ticks && !interrupted && (recorder || !ferror(stdout))) {
        Error refusal;
        if (!script_play(script, &refusal)) {
            cli_fail("%s", refusal.message);
            refused = true;
        }
        uint64_t start_ns = uv_hrtime();
        sim_step(world);
        if (recorder)
            recorder_tick(recorder, world);
        count_tick(tally, (double)(uv_hrtime() - start_ns) / 1e6, sim_events(world));
        DOC_EACH(event, prints_events ? sim_events(world) : NULL)
            cli_print_json(event);
        if (!prints_events)
            cli_progress(NULL, "running", (float)(tally->ticks / ticks));
    }
    script_free(script);
    Error error;
    bool whole = !(recorder && recorder_take_warning(recorder, &error));
    whole = recorder_close(recorder, world, whole ? &error : &(Error){{0}}) && whole;
    print_result(args, world, tally);
    if (!whole)
        return cli_fail("%s", error.message);
    if (interrupted)
        cli_fail("stopped at tick %u of %.0f", sim_tick(world), ticks);
    return interrupted || refused ? EXIT_DOES_NOT_HOLD : EXIT_FINE;
}

static int run(const Doc *args) {
    if (doc_get(args, "profile") && doc_number(doc_get(args, "threads"), 1) > 1)
        return cli_fail("--profile times one thread, so leave out --threads");
    Bundle *bundle;
    const Defs *defs = cli_load_world(args, doc_text(doc_get(args, "WORLD"), ""),
                                      (int)doc_number(doc_get(args, "rate"), 0), &bundle);
    if (!defs)
        return EXIT_BAD_INPUT;
    Error error;
    RecorderOptions options = {.path = doc_text(doc_get(args, "record"), NULL),
                               .seed = (uint64_t)doc_number(doc_get(args, "seed"), 1),
                               .origin = "run",
                               .wait = true};
    World *world = start_world(defs, bundle, options.seed,
                               (int)doc_number(doc_get(args, "threads"), 1), &error);
    Recorder *recorder =
        world && options.path ? recorder_new(&options, world, bundle, &error) : NULL;
    int status = !world || (options.path && !recorder) ? cli_fail("%s", error.message)
                                                       : run_world(args, world, recorder);
    sim_free(world);
    defs_release(defs);
    bundle_free(bundle);
    return status;
}

const Command cmd_run = {
    .name = "run",
    .operands = "WORLD",
    .summary = "Run a world flat out, with no sockets.",
    .details = "WORLD is a YAML file, a folder with world.yaml, or a built-in name.",
    .options =
        (const Option[]){
            {"ticks", OPTION_INT, "N", "How many ticks to run.", .most = 1e9, .required = true},
            {"seed", OPTION_INT, "N", "The same seed gives the same run.", "1"},
            {"threads", OPTION_INT, "N", "How many share a tick. The result is the same.", "1", 1,
             JOBS_MAX_WORKERS},
            {"rate", OPTION_INT, "N", "Ticks a second, in place of the world's own.", NULL, 1,
             1000},
            {"record", OPTION_TEXT, "FILE", "Write a session file, which must not exist."},
            {"profile", OPTION_FLAG, NULL, "Show the cost of each phase and each kind."},
            {"events", OPTION_FLAG, NULL, "Print one line of JSON for each event."},
            {"json", OPTION_FLAG, NULL, "Print {ticks, hash, agents, events, tick_ms}."},
            {0}},
    .loads_world = true,
    .run = run,
};
