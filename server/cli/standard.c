#include "cli/standard.h"

const Defs *cli_load_world_or_standard(const char *world) {
    if (world)
        return cli_load_world(world, 0, NULL);
    Bundle *bundle = bundle_from_text("{format: 1, level: {rows: ['.']}}");
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    cli_print_report(&report, bundle);
    report_free(&report);
    bundle_free(bundle);
    return defs;
}
