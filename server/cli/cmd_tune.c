// menace tune
#include "cli/derived_world.h"
#include "cli/seeds.h"
#include "cli/tuning_options.h"
#include "features/expect/scenario.h"
#include "load/settings.h"
#include "platform/file.h"
#include "soak/report.h"

static const char MARK[] = "# Written by menace tune.";

static void add_point(Doc *map, const Tuning *tuning, const Scenario *scenario,
                      const TunePoint *point) {
    Doc *values = doc_add_map(map, "values"), *measures = doc_add_map(map, "measures");
    for (size_t i = 0; point && i < tuning->numbers.count; i++)
        if (!isnan(point->values[i]))
            report_set_number(values, tuning->numbers.items[i].path, point->values[i]);
    for (size_t i = 0; point && i < scenario->measures.count; i++)
        report_add_measure(doc_add_map(measures, scenario->measures.items[i].name),
                           &point->samples[i], scenario->measures.items[i].sort == MEASURE_VALUE);
}

static Doc *add_interval(Doc *parent, const char *key, Interval interval) {
    Doc *map = doc_add_map(parent, key);
    report_set_number(map, "low", interval.low);
    report_set_number(map, "high", interval.high);
    return map;
}

static const char *verdict_of(const Tuning *tuning) {
    if (tuning->met)
        return "The aims are met.";
    const char *text =
        tuning->reachable
            ? "The aims were not met, though they seem within reach: try more --seeds, or narrower "
              "ranges."
            : "The aims cannot be met within these ranges. These values come nearest.";
    for (size_t i = 0; i < tuning->numbers.count; i++) {
        const TuneNumber *number = &tuning->numbers.items[i];
        bool lowest = tuning->answer.values[i] <= number->range.low;
        if (lowest || tuning->answer.values[i] >= number->range.high)
            text = arena_printf(tuning->arena, "%s %s is at its %s.", text, number->path,
                                lowest ? "lowest" : "highest");
    }
    return text;
}

static Doc *make_result(const Tuning *tuning, const Defs *defs) {
    const Scenario *scenario = scenario_of(defs);
    Doc *result = doc_new(tuning->arena, DOC_MAP);
    doc_add_text(result, "world", defs_name(defs));
    add_point(result, tuning, scenario, tuning->aims.count ? &tuning->answer : NULL);
    Doc *aims = doc_add_map(result, "aims"), *ranges = doc_add_map(result, "ranges");
    for (const TuneAim *aim = tuning->aims.items; aim != tuning->aims.items + tuning->aims.count;
         aim++)
        doc_add_bool(add_interval(aims, scenario->measures.items[aim->measure].name, aim->wanted),
                     "met", tune_aim_is_met(tuning, aim));
    for (size_t i = 0; i < tuning->numbers.count; i++)
        add_interval(ranges, tuning->numbers.items[i].path, tuning->numbers.items[i].range);
    if (tuning->aims.count) {
        SeedRange seeds = tuning->answer_seeds;
        doc_add_bool(result, "met", tuning->met);
        doc_add_text(result, "verdict", verdict_of(tuning));
        doc_add_printf(result, "fresh_seeds", "%llu..%llu", (unsigned long long)seeds.first,
                       (unsigned long long)(seeds.first + seeds.count - 1));
        doc_add_int(result, "fresh_runs", seeds.count);
        doc_add_int(result, "attempts", tuning->attempts);
    } else {
        doc_add_nil(result, "met");
    }
    doc_add_int(result, "runs", (int64_t)tuning->runs);
    Doc *points = doc_add_list(result, "points");
    for (size_t i = 0; i < tuning->points.count; i++)
        add_point(doc_add_map(points, NULL), tuning, scenario, &tuning->points.items[i]);
    return result;
}

static void print_point(const Doc *result, const Doc *point, double runs) {
    DOC_EACH(value, doc_get(point, "values"))
        cli_print("%s = %g\n", value->key, value->number);
    DOC_EACH(measure, doc_get(point, "measures")) {
        const Doc *aim = doc_get(doc_get(result, "aims"), measure->key);
        cli_print("    %s%s: %s\n", measure->key,
                  aim && !doc_bool(doc_get(aim, "met"), false) ? " (missed)" : "",
                  report_measure_words(result->arena, measure, runs));
    }
}

static void print_result(const Tuning *tuning, const Doc *result, const char *out,
                         const char *page) {
    if (!tuning->aims.count) {
        DOC_EACH(point, doc_get(result, "points"))
            print_point(result, point, tuning->seeds.count);
        cli_print("See %s\n", page);
        return;
    }
    print_point(result, result, tuning->fresh_seeds);
    cli_print("%s\nThose measures are from the fresh seeds %s (attempt %d; %llu runs in "
              "all).\nWrote %s and %s\n",
              report_text(result, "verdict"), report_text(result, "fresh_seeds"), tuning->attempts,
              (unsigned long long)tuning->runs, out, page);
}

// `yaml` has its head already.
static bool write_world(Bytes *yaml, const Tuning *tuning, const Doc *result, const char *out,
                        Error *error) {
    DOC_EACH(value, doc_get(result, "values"))
        settings_add(tuning->bundle,
                     arena_printf(tuning->arena, "%s=%.10g", value->key, value->number), NULL);
    derived_add_settings(yaml, settings_list(tuning->arena, tuning->bundle));
    return file_write(out, bytes_span(yaml), error);
}

static int tune(const Doc *args, const Defs *defs, Tuning *tuning) {
    const char *out = report_text(args, "out");
    const char *page = arena_printf(args->arena, "%.*s.html", (int)(strrchr(out, '.') - out), out);
    Error error;
    Bytes yaml = {0};
    bytes_printf(&yaml, "%s\n", MARK);
    bool aims = tuning->aims.count;
    bool done = file_may_replace(page, "<title>Tuning of ", "a tuning's page", &error) &&
                (!aims || (file_may_replace(out, MARK, "a tuned world", &error) &&
                           derived_add_extends(&yaml, tuning->bundle, out, &error))) &&
                (aims ? tune_search(tuning, &error) : tune_sweep(tuning, &error));
    Doc *result = done ? make_result(tuning, defs) : NULL;
    if (done && doc_get(args, "json"))
        cli_print_json(result);
    else if (done)
        print_result(tuning, result, out, page);
    done = done && seeds_save(result, tune_write_html, page, &error) &&
           (!aims || write_world(&yaml, tuning, result, out, &error));
    bytes_free(&yaml);
    return !done                  ? cli_fail("%s", error.message)
           : aims && !tuning->met ? EXIT_DOES_NOT_HOLD
                                  : EXIT_FINE;
}

static int run(const Doc *args) {
    if (!text_ends_with(report_text(args, "out"), ".yaml") &&
        !text_ends_with(report_text(args, "out"), ".yml"))
        return cli_fail("--out must name a .yaml file");
    Bundle *bundle;
    const Defs *defs = cli_load_scenario(args, report_text(args, "WORLD"), &bundle);
    if (!defs)
        return EXIT_BAD_INPUT;
    Error error;
    Report report = {0};
    Tuning tuning;
    bool read = tuning_read_options(args, defs, &tuning, &error);
    tuning.bundle = bundle;
    int status = !read                                  ? cli_fail("%s", error.message)
                 : tune_check_numbers(&tuning, &report) ? tune(args, defs, &tuning)
                                                        : EXIT_BAD_INPUT;
    if (report.errors)
        cli_print_report(&report, bundle);
    report_free(&report);
    defs_release(defs);
    bundle_free(bundle);
    return status;
}

const Command cmd_tune = {
    .name = "tune",
    .operands = "WORLD",
    .summary = "Vary a world's numbers until its measures meet your aims.",
    .details =
        "It confirms its answer on fresh seeds, and the status is 1 if an aim is missed. It writes "
        "a\n"
        "world that extends WORLD, and a page of plots beside that. With no --aim it only sweeps.",
    .options =
        (const Option[]){
            {"vary", OPTION_TEXTS, "PATH=LOW..HIGH",
             "A number to vary, by its path as in --set. Up to six.", .required = true},
            {"aim", OPTION_TEXTS, "NAME=VALUE",
             "What a measure's mean should be. LOW..HIGH gives a range."},
            {"out", OPTION_TEXT, "FILE", "The world to write.", "tuned.yaml"},
            {"seeds", OPTION_TEXT, "SEEDS",
             "For the first round; later ones use more. (default: 1..12, or 1..30 to sweep)"},
            {"confirm", OPTION_INT, "N", "How many fresh seeds confirm the answer.", "100", 10,
             100000},
            {"steps", OPTION_INT, "N", "How many values of each number a sweep tries.", "7", 2,
             100},
            {"ticks", OPTION_INT, "N",
             "The longest run. (default: the world's `test.seconds`, or 9000)", NULL, 1, 1e9},
            {"jobs", OPTION_INT, "N", "How many run at once; by default, one for each core.", NULL,
             1, 256},
            {"json", OPTION_FLAG, NULL, "Print {values, measures, met, aims, points}."},
            {0}},
    .loads_world = true,
    .run = run,
};
