#include "cli/standard.h"

const Defs *cli_load_world_or_standard(const Doc *args) {
    if (doc_get(args, "WORLD"))
        return cli_load_world(args, doc_get(args, "WORLD")->text, 0, NULL);
    if (doc_get(args, "set")) {
        cli_fail("--set needs a WORLD");
        return NULL;
    }
    Bundle *bundle = bundle_from_text("{format: 1, level: {rows: ['.']}}");
    Report report = {0};
    const Defs *defs = load_world(bundle, NULL, &report);
    cli_print_report(&report, bundle);
    report_free(&report);
    bundle_free(bundle);
    return defs;
}
