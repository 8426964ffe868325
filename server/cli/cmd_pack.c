// menace pack
#include "cli/cli.h"
#include "load/pack/pack.h"
#include "platform/file.h"

// Some mistakes, such as an area with no floor, show only in spawning.
static bool starts(Bundle *bundle) {
    Report report = {0};
    Error error;
    const Defs *defs =
        load_world(bundle, &(LoadOptions){.progress = {cli_progress}, .packing = true}, &report);
    World *world = defs ? sim_new(defs, 1, 1, &error) : NULL;
    if (defs && !world)
        report_add(&report, &error);
    cli_print_report(&report, bundle);
    bool started = world;
    sim_free(world);
    defs_release(defs);
    report_free(&report);
    return started;
}

static int write_pack(const Bundle *bundle, const char *path) {
    Error error;
    Bytes pack = {0};
    bool written = pack_write(bundle, &pack, &error) && file_make_folders_for(path, &error) &&
                   file_write(path, bytes_span(&pack), &error);
    if (written)
        cli_print("wrote %s: %zu files in %zu KiB\n", path, bundle_count(bundle),
                  (pack.size + 1023) >> 10);
    bytes_free(&pack);
    return written ? EXIT_FINE : cli_fail("%s", error.message);
}

static int run(const Doc *args) {
    const char *path = doc_text(doc_get(args, "out"), "");
    Error error;
    if (!file_may_replace(path, pack_container.mark, "a pack", &error))
        return cli_fail("%s", error.message);
    Bundle *bundle = cli_open_world(args, doc_text(doc_get(args, "WORLD"), ""));
    if (!bundle)
        return EXIT_BAD_INPUT;
    int status = starts(bundle) ? write_pack(bundle, path) : EXIT_BAD_INPUT;
    bundle_free(bundle);
    return status;
}

const Command cmd_pack = {
    .name = "pack",
    .operands = "WORLD",
    .summary = "Make one file of a world, to ship with a game.",
    .details = "Its level is imported and baked, and it has the standard kinds that the world "
               "loads. A pack is a WORLD wherever one is taken.",
    .options =
        (const Option[]){{"out", OPTION_TEXT, "FILE",
                          "The pack to write. Only an older pack is replaced.", .required = true},
                         {0}},
    .loads_world = true,
    .run = run,
};
