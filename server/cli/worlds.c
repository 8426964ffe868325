// Loading the WORLD that a command names.
#include "cli/cli.h"
#include "platform/disk.h"

const Defs *cli_load_world(const char *world, int rate, Bundle **kept) {
    Error error;
    Bundle *bundle = bundle_open_world(world, &error);
    if (kept)
        *kept = NULL;
    if (!bundle) {
        cli_fail("%s", error.message);
        return NULL;
    }
    Report report = {0};
    const Defs *defs = load_world(bundle, &(LoadOptions){rate, {cli_progress}}, &report);
    cli_print_report(&report, bundle);
    report_free(&report);
    if (kept && defs)
        *kept = bundle;
    else
        bundle_free(bundle);
    return defs;
}
