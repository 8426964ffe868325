// menace tree: checks a behaviour tree, runs it dry, or prints the palette for Groot.
#include "base/doc_json.h"
#include "cli/cli.h"
#include "load/definitions.h"
#include "load/tree/bind.h"
#include "load/tree/dry_run.h"
#include "platform/disk.h"
#include "platform/file.h"
#include "sim/defs/defs.h"

#include <stdio.h>

static const Option options[] = {
    {"leaves", OPTION_TEXT, "FILE",
     "Run it dry, on this JSON map of leaves to letters R, S and F."},
    {"ticks", OPTION_INT, "N", "Ticks to run (default: the longest leaf's letters).", .least = 1,
     .most = DRY_RUN_MAX_TICKS},
    {"main", OPTION_TEXT, "ID", "The tree to run, if not the file's main one."},
    {"rate", OPTION_INT, "N", "Ticks a second, for timers.", "30", 1, 1000},
    {"seed", OPTION_INT, "N", "The seed for random selectors.", "1", 0, 9007199254740991.0},
    {"unlock", OPTION_TEXTS, "BRANCH", "Open a Gate."},
    {"message", OPTION_TEXTS, "TICK:NAME", "Send a message just before a tick, counting from 1."},
    {"why", OPTION_FLAG, NULL, "Show each node tried in each tick."},
    {"palette", OPTION_FLAG, NULL, "Print Menace's nodes and actions, for Groot to import."},
    {"world", OPTION_TEXT, "WORLD", "Include the actions that this world declares."},
    {"json", OPTION_FLAG, NULL, "Print the result as JSON."},
    {0},
};

static void print_names(const char *label, const Doc *names) {
    DOC_EACH(name, names)
        cli_print("%s%s", name == names->first ? label : ", ", name->text);
}

static void print_ticks(const Doc *ticks) {
    int number = 0;
    DOC_EACH(tick, ticks) {
        cli_print("%4d  %s", ++number, doc_get(tick, "status")->text);
        print_names("  running: ", doc_get(tick, "running"));
        print_names("  halted: ", doc_get(tick, "halted"));
        cli_print("\n");
        DOC_EACH(event, doc_get(tick, "events"))
            cli_print("      %s: %s\n", doc_text(doc_get(event, "rule"), ""),
                      doc_text(doc_get(event, "reason"), ""));
        DOC_EACH(line, doc_get(tick, "why"))
            cli_print("%*s%s\n", 8 + 2 * (int)doc_number(doc_get(line, "depth"), 0), "",
                      doc_text(doc_get(line, "text"), ""));
    }
}

static void print_survey(const Doc *survey) {
    const Doc *unknown = doc_get(survey, "unknown");
    cli_print("%.0f nodes\n", doc_get(survey, "nodes")->number);
    print_names("unknown: ", unknown);
    if (unknown->count)
        cli_print("\n");
}

// The file may hold the map alone, or under the key `leaves`.
static const Doc *read_leaves(Loader *loader, const char *path) {
    Error error;
    Span bytes;
    const Doc *doc = file_read(loader->scratch, path, TREE_MAX_FILE_BYTES, &bytes, &error)
                         ? doc_from_json(loader->scratch, bytes, path, &error)
                         : NULL;
    if (!doc)
        report_add(loader->report, &error);
    return doc_is(doc_get(doc, "leaves"), DOC_MAP) ? doc_get(doc, "leaves") : doc;
}

static Doc *dry_run(Loader *loader, const TreeFiles *files, const Doc *args) {
    DryRun run = {
        .leaves = read_leaves(loader, doc_get(args, "leaves")->text),
        .main = doc_get(args, "main"),
        .unlocked = doc_get(args, "unlock"),
        .messages = doc_get(args, "message"),
        .ticks = (uint32_t)doc_number(doc_get(args, "ticks"), 0),
        .rate_hz = (float)doc_number(doc_get(args, "rate"), 30),
        .seed = (uint64_t)doc_number(doc_get(args, "seed"), 1),
        .explain = doc_bool(doc_get(args, "why"), false),
    };
    Doc *ticks = doc_new(args->arena, DOC_LIST);
    if (run.leaves)
        tree_dry_run(loader, files, &run, ticks);
    return ticks;
}

static int examine(const Doc *args, const char *path, const Scope *vocabulary) {
    Error error;
    Bundle *bundle = bundle_open_file(path, &error);
    const BundleFile *file = bundle ? bundle_get(bundle, bundle_main(bundle), &error) : NULL;
    if (!file) {
        bundle_free(bundle);
        return cli_fail("%s", error.message);
    }
    Report report = {0};
    Loader loader = {bundle, args->arena, args->arena, names_new(), &report};
    TreeFiles files = {0};
    Doc *result = doc_new(args->arena, DOC_MAP);
    bool read = tree_files_read(&loader, file, &files), dry = doc_get(args, "leaves");
    if (read && dry)
        result = dry_run(&loader, &files, args);
    else if (read)
        tree_survey(&loader, vocabulary, &files, result);
    cli_print_report(&report, bundle);
    int status = report.errors ? EXIT_BAD_INPUT : EXIT_FINE;
    if (status == EXIT_FINE && doc_bool(doc_get(args, "json"), false))
        cli_print_json(result);
    else if (status == EXIT_FINE)
        (dry ? print_ticks : print_survey)(result);
    report_free(&report);
    names_free(loader.names);
    bundle_free(bundle);
    return status;
}

static int print_palette(const Scope *vocabulary) {
    Bytes xml = {0};
    node_palette(vocabulary->actions, vocabulary->action_count, &xml);
    fputs(bytes_text(&xml), stdout);
    bytes_free(&xml);
    return EXIT_FINE;
}

static int run(const Doc *args) {
    const char *path = doc_text(doc_get(args, "FILE"), NULL);
    bool palette = doc_bool(doc_get(args, "palette"), false);
    if (palette == (path != NULL))
        return cli_fail("give either a FILE or --palette");
    const char *world = doc_text(doc_get(args, "world"), NULL);
    if (!world && doc_get(args, "set"))
        return cli_fail("--set needs --world");
    const Defs *defs = world ? cli_load_world(args, world, 0, NULL) : defs_new();
    if (!defs)
        return EXIT_BAD_INPUT;
    Scope vocabulary = {.actions = defs->actions.items, .action_count = defs->actions.count};
    int status = palette ? print_palette(&vocabulary) : examine(args, path, &vocabulary);
    defs_release(defs);
    return status;
}

const Command cmd_tree = {
    .name = "tree",
    .operands = "[FILE]",
    .summary = "Check or dry-run a behaviour tree, or export the palette for Groot.",
    .details =
        "With a FILE alone, it checks every tree in it and lists the nodes and subtrees that\n"
        "it would need from elsewhere. `menace check` binds a tree to its kind.",
    .options = options,
    .loads_world = true,
    .run = run,
};
