// Loading the WORLD that a command names.
#include "cli/cli.h"
#include "load/settings.h"
#include "platform/disk.h"
#include "session/read/inputs.h"
#include "soak/judge/slips.h"

// Takes a bundle that was opened with `error`.
static Bundle *with_settings(const Doc *args, Bundle *bundle, Error *error) {
    DOC_EACH(setting, doc_get(args, "set")) {
        if (bundle && !settings_add(bundle, setting->text, error)) {
            bundle_free(bundle);
            bundle = NULL;
        }
    }
    if (!bundle)
        cli_fail("%s", error->message);
    return bundle;
}

Bundle *cli_open_world(const Doc *args, const char *world) {
    Error error;
    return with_settings(args, bundle_open_world(world, &error), &error);
}

static const Defs *compile(Bundle *bundle, int rate, Bundle **kept) {
    if (kept)
        *kept = NULL;
    if (!bundle)
        return NULL;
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

const Defs *cli_load_world(const Doc *args, const char *world, int rate, Bundle **kept) {
    return compile(cli_open_world(args, world), rate, kept);
}

const Defs *cli_load_recorded(const Doc *args, Session *session, uint32_t tick, Bundle **kept) {
    Error error;
    const SessionWorld *world = session_world_at(session, tick);
    return compile(with_settings(args, session_bundle(session, world->number, &error), &error),
                   world->rate, kept);
}

const Defs *cli_load_scenario(const Doc *args, const char *world, Bundle **kept) {
    const Defs *defs = cli_load_world(args, world, (int)doc_number(doc_get(args, "rate"), 0), kept);
    Report report = {0};
    if (defs && !slips_find(defs, &report)) {
        cli_print_report(&report, *kept);
        defs_release(defs);
        bundle_free(*kept);
        defs = NULL;
    }
    report_free(&report);
    return defs;
}
