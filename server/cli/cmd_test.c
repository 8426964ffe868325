// menace test: a short soak of each scene, with one verdict for each.
#include "cli/scenes.h"
#include "cli/seeds.h"
#include "features/expect/scenario.h"
#include "platform/file.h"
#include "soak/failure.h"
#include "soak/judge/slips.h"
#include "soak/process_pool.h"
#include "soak/report.h"
#include "soak/soak.h"

#include <ctype.h>
#include <uv.h>

enum { DEFAULT_SECONDS = 60, DEFAULT_SEEDS = 5, SEEDS_FOR_A_RATE = 40 };

static const char *seeds_of(const Doc *args, const Scenario *scenario) {
    int count = scenario->start ? 1 : DEFAULT_SEEDS;
    for (size_t i = 0; i < scenario->expectations.count; i++)
        count = scenario->expectations.items[i].rate ? SEEDS_FOR_A_RATE : count;
    return doc_text(doc_get(args, "seeds"),
                    arena_printf(args->arena, "1..%d", scenario->seeds ? scenario->seeds : count));
}

static uint32_t ticks_of(const Doc *args, const Defs *defs) {
    const Scenario *scenario = scenario_of(defs);
    float last_s =
        scenario->script.count ? scenario->script.items[scenario->script.count - 1].time_s : 0;
    return (uint32_t)doc_number(
        doc_get(args, "ticks"),
        scenario_ticks(defs, (uint32_t)defs_ticks(defs, last_s + DEFAULT_SECONDS)));
}

// One for each scene, named after its whole path so that two scenes do not share one.
static const char *folder_for(const Doc *args, const char *scene) {
    char *name = arena_text(args->arena, scene + strspn(scene, "./\\"));
    for (char *at = name; *at; at++)
        if ((unsigned char)*at < 0x80 && !isalnum((unsigned char)*at) && *at != '_')
            *at = '-';
    return arena_printf(args->arena, "%s/%s", report_text(args, "out"), name);
}

static void remove_if_empty(const char *folder) {
    uv_fs_t request;
    uv_fs_rmdir(NULL, &request, folder, NULL);
    uv_fs_req_cleanup(&request);
}

static void add_outcome(Doc *scene, const Doc *report) {
    Doc *failures = report_list(scene, "failures");
    DOC_EACH(failure, doc_get(report, "failures"))
        doc_add_copy(failures, NULL, failure);
    DOC_EACH(run, doc_get(report, "runs")) {
        DOC_EACH(failure, doc_get(run, "failures")) {
            Doc *copy = doc_add_copy(failures, NULL, failure);
            doc_add_copy(copy, "seed", doc_get(run, "seed"));
            doc_add_copy(copy, "session", doc_get(run, "session"));
        }
    }
    doc_add_int(scene, "runs", report_count(report, "runs"));
    doc_add_copy(scene, "failed_runs", doc_get(report, "failed_runs"));
    doc_add_copy(scene, "expectations", doc_get(report, "expectations"));
    doc_add_copy(scene, "measures", doc_get(report, "measures"));
}

static bool soak_scene(const Doc *args, const Defs *defs, const Bundle *bundle, Doc *scene,
                       Error *error) {
    Arena arena = {0};
    Share share = {0};
    SoakOptions options = {.world = report_text(scene, "path"),
                           .settings = doc_get(args, "set"),
                           .strict = true,
                           .jobs = (size_t)seeds_jobs(args),
                           .ticks = ticks_of(args, defs),
                           .replay_every = SOAK_MAX_SEEDS,
                           .folder = folder_for(args, report_text(scene, "path")),
                           .progress = {cli_progress}};
    options.timeout_s = 60 + (double)options.ticks / defs_rate(defs);
    bool ran = seeds_read(&arena, seeds_of(args, scenario_of(defs)), "1/1", &share, error) &&
               file_make_folders(options.folder, error);
    options.seeds = share.seeds.items;
    options.seed_count = share.seeds.count;
    Doc *report = report_new(&arena, defs, bundle, doc_new(&arena, DOC_MAP), 1, 1);
    if ((ran = ran && soak_run(&options, report, error))) {
        report_judge(report);
        ran = soak_record_examples(&options, report, error);
        add_outcome(scene, report);
    }
    remove_if_empty(options.folder);
    arena_free(&arena);
    return ran;
}

// NULL if the world is no test. A mistake in its files is a failure of the sort "error".
static Doc *run_scene(const Doc *args, const char *path, Error *error) {
    Doc *scene = doc_new(args->arena, DOC_MAP);
    doc_add_text(scene, "path", path);
    Doc *failures = doc_add_list(scene, "failures");
    uint64_t start_ns = uv_hrtime();
    Report report = {0};
    Bundle *bundle = cli_open_world(args, path);
    const Defs *defs =
        bundle ? load_world(bundle, &(LoadOptions){.progress = {cli_progress}, .checking = true},
                            &report)
               : NULL;
    bool is_test = !defs || scenario_of(defs)->expects;
    if (!bundle)
        report_error(&report, (Where){path}, "it could not be opened");
    else if (defs && is_test && !scenario_of(defs)->expectations.count)
        report_error(&report, (Where){path}, "its `expect` is empty; say what should happen");
    else if (defs && is_test && slips_find(defs, &report) &&
             !soak_scene(args, defs, bundle, scene, error))
        report_add(&report, error);
    Doc *warnings = doc_add_list(scene, "warnings");
    for (size_t i = 0; i < report.count; i++) {
        const char *text = cli_note_text(args->arena, &report.notes[i], bundle);
        Doc *failure = report.notes[i].warning ? NULL : doc_add_map(failures, NULL);
        if (failure)
            doc_add_text(failure, "check", "error");
        doc_add_text(failure ? failure : warnings, failure ? "text" : NULL, text);
    }
    doc_add_bool(scene, "passed", !failures->count);
    doc_add_float(scene, "seconds", round((double)(uv_hrtime() - start_ns) / 1e6) / 1e3);
    report_free(&report);
    defs_release(defs);
    bundle_free(bundle);
    return is_test ? scene : NULL;
}

// Seeds mostly fail alike, so only the first that failed is shown.
static void print_scene(const Doc *scene) {
    const Doc *failures = doc_get(scene, "failures");
    double runs = report_number(scene, "runs"), failed = report_number(scene, "failed_runs"),
           shown = NAN;
    cli_print("%s %s", failures->count ? "FAILED" : "ok    ", report_text(scene, "path"));
    if (runs > 0)
        cli_print(" (%s%.0f seed%s)",
                  failed > 0 ? arena_printf(scene->arena, "%.0f of ", failed) : "", runs,
                  runs == 1 ? "" : "s");
    cli_print("\n");
    DOC_EACH(failure, failures) {
        shown = isnan(shown) ? doc_number(doc_get(failure, "seed"), NAN) : shown;
        if (doc_get(failure, "seed") && report_number(failure, "seed") != shown)
            break;
        cli_print("    %s\n", failure_words(scene->arena, failure));
        for (const char *const *key = (const char *[]){"why", "view", NULL}; *key; key++)
            if (doc_get(failure, *key))
                cli_print("        %s\n", report_text(failure, *key));
    }
    DOC_EACH(entry, doc_get(scene, "expectations"))
        if (strcmp(report_text(entry, "verdict"), "undecided") == 0)
            cli_print("    %s: %s\n", report_text(entry, "text"),
                      report_rate_words(scene->arena, entry));
    DOC_EACH(warning, doc_get(scene, "warnings"))
        cli_print("    %s\n", warning->text);
}

static void write_junit(const Doc *result, Bytes *out) {
    report_write_cases(doc_get(result, "scenes"), "path", "scenes", out);
}

static int run(const Doc *args) {
    Error error = {""};
    const char *junit = doc_text(doc_get(args, "junit"), NULL);
    if (junit && !file_may_replace(junit, "<testsuite", "a JUnit report", &error))
        return cli_fail("%s", error.message);
    Doc *paths = doc_new(args->arena, DOC_LIST), *result = doc_new(args->arena, DOC_MAP);
    DOC_EACH(path, doc_get(args, "PATH..."))
        scenes_find(path->text, paths);
    Doc *scenes = doc_add_list(result, "scenes");
    int failed = 0, status = EXIT_FINE;
    DOC_EACH(path, paths) {
        Doc *scene = run_scene(args, path->text, &error);
        if (process_pool_was_stopped())
            return cli_fail("%s", error.message);
        if (!scene)
            continue;
        doc_add(scenes, NULL, scene);
        failed += report_count(scene, "failures") > 0;
        status = doc_get(scene, "runs") ? status : EXIT_BAD_INPUT;
        if (!doc_get(args, "json"))
            print_scene(scene);
    }
    remove_if_empty(report_text(args, "out"));
    if (!scenes->count)
        return cli_fail("there is no world with an `expect` there");
    doc_add_int(result, "failed", failed);
    doc_add_bool(result, "passed", !failed);
    if (doc_get(args, "json"))
        cli_print_json(result);
    else
        cli_print("%u passed, %d failed\n", scenes->count - (uint32_t)failed, failed);
    if (junit && !seeds_save(result, write_junit, junit, &error))
        return cli_fail("%s", error.message);
    return status ? status : failed ? EXIT_DOES_NOT_HOLD : EXIT_FINE;
}

const Command cmd_test = {
    .name = "test",
    .operands = "PATH...",
    .summary = "Run scene tests: each world that has an `expect`.",
    .details =
        "A PATH is a world, or a folder to search. The status is 1 if a scene fails, and 2 if one\n"
        "has a mistake in its files. Each failed run leaves its session under --out.",
    .options =
        (const Option[]){
            {"seeds", OPTION_TEXT, "SEEDS",
             "Such as 7 or 1..50. (default: the scene's `test.seeds`, or 1..5)"},
            {"ticks", OPTION_INT, "N", "The length of each run, in place of the scene's own.", NULL,
             1, 1e9},
            {"out", OPTION_TEXT, "DIR", "Where the sessions of failed runs go.", "test-results"},
            {"junit", OPTION_TEXT, "FILE", "Also write JUnit XML."},
            {"jobs", OPTION_INT, "N", "How many seeds run at once; by default, one for each core.",
             NULL, 1, 256},
            {"json", OPTION_FLAG, NULL, "Print {passed, failed, scenes}."},
            {0}},
    .loads_world = true,
    .run = run,
};
