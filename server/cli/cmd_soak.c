// menace soak
#include "base/doc_json.h"
#include "cli/seeds.h"
#include "cli/soak_exploits.h"
#include "features/expect/scenario.h"
#include "platform/file.h"
#include "soak/report.h"
#include "soak/seed_run.h"
#include "soak/soak.h"
#include "soak/swarm/swarm.h"

// Clients soak in real time, so twenty seeds would take hours.
static const char *seeds_of(const Doc *args) {
    return doc_text(doc_get(args, "seeds"), doc_get(args, "clients") ? "1" : "1..20");
}

static void print_clients(const Doc *run) {
    const Doc *clients = doc_get(run, "clients");
    if (clients)
        cli_print(
            "seed %.0f: %.0f well-behaved clients were sent %.0f events in %.0f visits, and "
            "%.0f others sent %.1f MB in %.0f; the ticks kept at least %.0f%% of their pace\n",
            report_number(run, "seed"), report_number(clients, "well_behaved"),
            report_number(clients, "events"), report_number(clients, "visits"),
            report_number(clients, "misbehaving"),
            report_number(clients, "misbehaving_bytes") / 1e6,
            report_number(clients, "misbehaving_visits"),
            report_number(clients, "worst_pace") * 100);
}

static void print_summary(const Doc *report, const char *folder) {
    int printed = 0, ran = 0;
    seeds_print_failures(report, "over all seeds", &printed);
    DOC_EACH(run, doc_get(report, "runs"))
        seeds_print_failures(run, arena_printf(run->arena, "seed %.0f", report_number(run, "seed")),
                             &printed);
    DOC_EACH(run, doc_get(report, "runs"))
        print_clients(run);
    DOC_EACH(entry, doc_get(report, "expectations")) {
        const char *rate = report_rate_words(report->arena, entry);
        cli_print(*rate ? "held in %.0f of %.0f: %s (%s)\n" : "held in %.0f of %.0f: %s%s\n",
                  report_number(entry, "held"), report_number(entry, "of"),
                  report_text(entry, "text"), rate);
    }
    DOC_EACH(measure, doc_get(report, "measures"))
        cli_print("%s: %s\n", measure->key,
                  report_measure_words(report->arena, measure, report_count(report, "runs")));
    DOC_EACH(change, doc_get(report, "changes"))
        cli_print("moved: %s\n", change->text);
    if (doc_get(report, "changes") && !report_count(report, "changes"))
        cli_print("Nothing has moved since the baseline by more than chance explains.\n");
    DOC_EACH(item, doc_get(report, "coverage"))
        ran += doc_bool(doc_get(item, "ran"), false);
    uint32_t behaviours = report_count(report, "coverage");
    cli_print("%s: %.0f of %u runs of %s failed%s. See %s/report.html\n",
              doc_bool(doc_get(report, "passed"), false) ? "Passed" : "Failed",
              report_number(report, "failed_runs"), report_count(report, "runs"),
              report_text(report, "world"),
              behaviours ? arena_printf(report->arena, "; %d of %u behaviours ran", ran, behaviours)
                         : "",
              folder);
}

// Asked before the seeds are run, so that a slip costs no soak.
static bool check_outputs(const Doc *args, Error *error) {
    const char *folder = report_text(args, "out"), *junit = doc_text(doc_get(args, "junit"), NULL);
    return file_may_replace(arena_printf(args->arena, "%s/report.json", folder), "\"soak_format\"",
                            "a soak's report", error) &&
           file_may_replace(arena_printf(args->arena, "%s/report.html", folder), "<title>Soak of ",
                            "a soak's report", error) &&
           (!junit || file_may_replace(junit, "<testsuite", "a JUnit report", error));
}

static int conclude(const Doc *args, Doc *report, const Doc *baseline) {
    if (baseline)
        report_compare(report, baseline);
    const char *folder = report_text(args, "out"), *junit = doc_text(doc_get(args, "junit"), NULL);
    if (doc_get(args, "json"))
        cli_print_json(report);
    else
        print_summary(report, folder);
    Error error;
    if (!seeds_save(report, doc_to_json, arena_printf(args->arena, "%s/report.json", folder),
                    &error) ||
        !seeds_save(report, report_write_html, arena_printf(args->arena, "%s/report.html", folder),
                    &error) ||
        (junit && !seeds_save(report, report_write_junit, junit, &error)))
        return cli_fail("%s", error.message);
    return doc_bool(doc_get(report, "passed"), false) ? EXIT_FINE : EXIT_DOES_NOT_HOLD;
}

static int run_single(const SoakOptions *soak, const Defs *defs, const Bundle *bundle,
                      Arena *arena) {
    if (soak->seed_count != 1)
        return cli_fail("--single runs one seed; name it with --seeds");
    const char *session = soak_clear_session(arena, soak->folder, soak->seeds[0]);
    SeedRunOptions options = {defs,
                              bundle,
                              soak->seeds[0],
                              soak->ticks,
                              soak->bot_kind,
                              soak->bots,
                              soak_replays(soak, soak->seeds[0]) ? session : NULL,
                              soak->strict};
    Doc *result = doc_new(arena, DOC_MAP);
    Error error;
    if (!soak_run_seed(&options, result, &error))
        return cli_fail("%s", error.message);
    cli_print_json(result);
    return report_count(result, "failures") ? EXIT_DOES_NOT_HOLD : EXIT_FINE;
}

static int run_seeds(const Doc *args, const Defs *defs, const Bundle *bundle, const Doc *baseline) {
    Error error;
    Share share = {0};
    if (!seeds_read(args->arena, seeds_of(args), report_text(args, "shard"), &share, &error))
        return cli_fail("%s", error.message);
    SoakOptions options = {
        .world = report_text(args, "WORLD"),
        .seeds = share.seeds.items,
        .seed_count = share.seeds.count,
        .jobs = (size_t)seeds_jobs(args),
        .ticks = (uint32_t)doc_number(doc_get(args, "ticks"), scenario_ticks(defs, 9000)),
        .settings = doc_get(args, "set"),
        .strict = doc_get(args, "strict") != NULL,
        .bots = (uint32_t)report_number(args, "bots"),
        .replay_every = (uint32_t)doc_number(doc_get(args, "replay-every"), 1),
        .bot_kind = doc_text(doc_get(args, "bot"), NULL),
        .folder = report_text(args, "out"),
        .progress = {cli_progress, NULL}};
    // A run that is slower than real time is of no use to a game.
    options.timeout_s =
        doc_number(doc_get(args, "timeout"), 60 + (double)options.ticks / defs_rate(defs));
    if (doc_get(args, "single"))
        return run_single(&options, defs, bundle, args->arena);
    Doc *plan = doc_new(args->arena, DOC_MAP);
    doc_add_text(plan, "seeds", seeds_of(args));
    doc_add_int(plan, "ticks", options.ticks);
    doc_add_text(plan, "bot", options.bot_kind);
    doc_add_int(plan, "bots", options.bot_kind ? options.bots : 0);
    SwarmOptions swarm = {
        (uint32_t)report_number(args, "clients"), doc_number(doc_get(args, "misbehaving"), 0.1),
        doc_number(doc_get(args, "min-pace"), 0.9), doc_text(doc_get(args, "server"), NULL)};
    if (swarm.clients)
        doc_add_int(plan, "clients", swarm.clients);
    Doc *report = report_new(args->arena, defs, bundle, plan, (int)share.shard, (int)share.shards);
    // Hundreds of players are not what a world's expectations were written for.
    if (swarm.clients) {
        doc_remove(report, "expectations");
        doc_remove(report, "measures");
    }
    if (!file_make_folders(options.folder, &error) ||
        !(swarm.clients ? swarm_soak(&options, &swarm, defs, report, &error)
                        : soak_run(&options, report, &error)))
        return cli_fail("%s", error.message);
    report_judge(report);
    return soak_record_examples(&options, report, &error) ? conclude(args, report, baseline)
                                                          : cli_fail("%s", error.message);
}

// Each list of options ends with NULL.
static bool check_mode(const Doc *args, const char *mode, const char *const *needing,
                       const char *const *clashing, Error *error) {
    bool chosen = doc_get(args, mode) != NULL;
    for (const char *const *option = chosen ? clashing : needing; *option; option++)
        if (doc_get(args, *option))
            return error_set(error, chosen ? "--%s does not go with --%s" : "--%s needs --%s",
                             *option, mode);
    return true;
}

static bool check_modes(const Doc *args, Error *error) {
    return check_mode(args, "clients", (const char *[]){"misbehaving", "min-pace", "server", NULL},
                      (const char *[]){"jobs", "timeout", "bot", "single", "merge", "replay-every",
                                       "strict", NULL},
                      error) &&
           check_mode(args, "exploits",
                      (const char *[]){"places", "from", "trick", "win-share", "every-seed", NULL},
                      (const char *[]){"clients", "timeout", "bot", "single", "merge",
                                       "replay-every", "strict", "baseline", NULL},
                      error);
}

static int run(const Doc *args) {
    Error error;
    if (!check_modes(args, &error))
        return cli_fail("%s", error.message);
    if (doc_get(args, "exploits"))
        return soak_exploits(args);
    if (!check_outputs(args, &error))
        return cli_fail("%s", error.message);
    const Doc *baseline = NULL;
    if (doc_get(args, "baseline") &&
        !(baseline = report_read(args->arena, report_text(args, "baseline"), &error)))
        return cli_fail("%s", error.message);
    if (doc_get(args, "merge")) {
        if (doc_get(args, "set"))
            return cli_fail("--set does not go with --merge");
        Doc *report = report_merge(doc_get(args, "merge"), &error);
        if (!report)
            return cli_fail("%s", error.message);
        report_judge(report);
        return conclude(args, report, baseline);
    }
    if (!doc_get(args, "WORLD"))
        return cli_fail("soak needs WORLD, or --merge DIR...");
    Bundle *bundle;
    const Defs *defs = cli_load_scenario(args, report_text(args, "WORLD"), &bundle);
    if (!defs)
        return EXIT_BAD_INPUT;
    int status = run_seeds(args, defs, bundle, baseline);
    defs_release(defs);
    bundle_free(bundle);
    return status;
}

const Command cmd_soak = {
    .name = "soak",
    .operands = "[WORLD]",
    .summary = "Run a world over many seeds, check every run, and report.",
    .details = "The status is 1 if a check fails. Each failed run leaves its session in --out.",
    .options =
        (const Option[]){
            {"seeds", OPTION_TEXT, "SEEDS",
             "Such as 7 or 1..5,9. (default: 1..20, or 1 with --clients)"},
            {"ticks", OPTION_INT, "N",
             "The length of each run. (default: the world's `test.seconds`, or 9000)", NULL, 1,
             1e9},
            {"out", OPTION_TEXT, "DIR", "Where the reports and sessions go.", "soak"},
            {"junit", OPTION_TEXT, "FILE", "Also write JUnit XML."},
            {"jobs", OPTION_INT, "N", "How many run at once; by default, one for each core.", NULL,
             1, 256},
            {"timeout", OPTION_NUMBER, "SECONDS",
             "For each run; by default, a minute more than it simulates.", NULL, 0.01, 1e9},
            {"bot", OPTION_TEXT, "KIND", "Add a player of this kind, such as `bot`, to each run."},
            {"bots", OPTION_INT, "N", "How many of those.", "1", 1, 1000},
            {"replay-every", OPTION_INT, "N",
             "Record and verify one seed in N, and any that fails. (default: 1)", NULL, 1,
             SOAK_MAX_SEEDS},
            {"shard", OPTION_TEXT, "I/N", "Run every Nth seed, starting with the Ith.", "1/1"},
            {"merge", OPTION_TEXTS, "DIR...", "Judge these shards together, and run nothing."},
            {"baseline", OPTION_TEXT, "DIR", "Say what has moved since this earlier report."},
            {"clients", OPTION_INT, "N",
             "Soak the real server, in real time, with this many clients.", NULL, 1,
             SWARM_MAX_CLIENTS},
            {"misbehaving", OPTION_NUMBER, "SHARE", "The share of them that do. (default: 0.1)",
             NULL, 0, 1},
            {"min-pace", OPTION_NUMBER, "SHARE",
             "The share of its ticks that it must run in any 5 s. (default: 0.9)", NULL, 0, 1},
            {"server", OPTION_TEXT, "PROGRAM", "Another build of menace, for them to soak."},
            {"exploits", OPTION_FLAG, NULL,
             "Look for places and tricks by which a player wins unhurt."},
            {"places", OPTION_INT, "N", "How many places --exploits starts from. (default: 24)",
             NULL, 1, 1000},
            {"from", OPTION_TEXTS, "X,Y[,Z]", "A place for it to start from, in place of those."},
            {"trick", OPTION_TEXTS, "KIND",
             "A bot for it to play, in place of the four standard ones."},
            {"win-share", OPTION_NUMBER, "SHARE",
             "The share of the enemies that a win must kill. (default: 0.75)", NULL, 0, 1},
            {"every-seed", OPTION_FLAG, NULL,
             "Play every seed from every place, not only from the most promising."},
            {"strict", OPTION_FLAG, NULL, "Fail each run that leaves an expectation unjudged."},
            {"single", OPTION_FLAG, NULL, "Run one seed in this process, as for a debugger."},
            {"json", OPTION_FLAG, NULL, "Print the report as JSON."},
            {0}},
    .loads_world = true,
    .run = run,
};
