// menace check
#include "cli/cli.h"
#include "cli/cut_off.h"
#include "sim/defs/defs.h"
#include "soak/judge/slips.h"
#include "soak/start.h"

static void print_notes(const Doc *args, const Report *report, const Bundle *bundle,
                        const World *world) {
    uint32_t agents = world ? sim_agent_count(world) : 0;
    Doc *result = doc_new(args->arena, DOC_MAP);
    doc_add_bool(result, "ok", report->errors == 0);
    Doc *errors = doc_add_list(result, "errors"), *warnings = doc_add_list(result, "warnings");
    for (size_t i = 0; i < report->count; i++)
        doc_add_text(report->notes[i].warning ? warnings : errors, NULL,
                     cli_note_text(args->arena, &report->notes[i], bundle));
    if (world)
        cut_off_add(result, sim_defs(world)->level, world);
    if (doc_get(args, "json")) {
        cli_print_json(result);
        return;
    }
    DOC_EACH(note, errors)
        cli_print("%s\n", note->text);
    DOC_EACH(note, warnings)
        cli_print("%s\n", note->text);
    cut_off_print(result);
    if (!report->errors)
        cli_print("ok: %u agent%s at the start\n", agents, agents == 1 ? "" : "s");
}

static int run(const Doc *args) {
    Error error;
    Bundle *bundle = cli_open_world(args, doc_text(doc_get(args, "WORLD"), ""));
    if (!bundle)
        return EXIT_BAD_INPUT;
    Report report = {0};
    const Defs *defs =
        load_world(bundle, &(LoadOptions){.progress = {cli_progress}, .checking = true}, &report);
    // Some mistakes, such as an area with no floor, show only in spawning.
    World *world = defs ? start_world(defs, bundle, 1, 1, &error) : NULL;
    if (defs && !world)
        report_add(&report, &error);
    if (defs)
        slips_find(defs, &report);
    print_notes(args, &report, bundle, world);
    int status = report.errors                             ? EXIT_BAD_INPUT
                 : report.count && doc_get(args, "strict") ? EXIT_DOES_NOT_HOLD
                                                           : EXIT_FINE;
    sim_free(world);
    defs_release(defs);
    report_free(&report);
    bundle_free(bundle);
    return status;
}

const Command cmd_check = {
    .name = "check",
    .operands = "WORLD",
    .summary = "Find every mistake in a world's files.",
    .details =
        "Each is printed as file:line:column: message. The status is 2 if there is an error.",
    .options =
        (const Option[]){{"strict", OPTION_FLAG, NULL, "Make warnings give the status 1."},
                         {"json", OPTION_FLAG, NULL, "Print {ok, errors, warnings, cut_off}."},
                         {0}},
    .loads_world = true,
    .run = run,
};
