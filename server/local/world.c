#include "local/world.h"

#include "api/frames.h"
#include "load/load.h"
#include "local/files.h"
#include "local/scope.h"
#include "local/source.h"
#include "platform/thread.h"

typedef struct {
    const Defs *defs; // NULL if `report` has an error
    uint64_t files_hash;
    Report report;
} Compiled;

// Frees the bundle, which is NULL after `error`.
static Compiled compile(Bundle *bundle, const Error *error) {
    Compiled compiled = {0};
    if (!bundle) {
        report_add(&compiled.report, error);
        return compiled;
    }
    compiled.defs = load_world(bundle, NULL, &compiled.report);
    compiled.files_hash = bundle_hash(bundle);
    bundle_free(bundle);
    return compiled;
}

static void first_error(const Report *report, Error *error) {
    size_t errors = 0;
    const char *first = "the world has too many warnings to show its errors";
    for (size_t i = 0; i < report->count; i++)
        if (!report->notes[i].warning && !errors++)
            first = report->notes[i].text.message;
    error_set(error, errors > 1 ? "%s (and %zu more)" : "%s", first, errors - 1);
}

// A log is of one pack, so it starts afresh.
static void take_defs(LocalWorld *local, const Compiled *compiled) {
    local->source.name = defs_name(compiled->defs);
    local->source.rate = defs_rate(compiled->defs);
    rerun_free(&local->rerun);
    play_log_clear(&local->log);
    local->log.defs = compiled->defs;
    local->log.files_hash = compiled->files_hash;
}

static void free_compiled(Compiled *compiled) {
    defs_release(compiled->defs);
    report_free(&compiled->report);
}

static Bundle *open_first(LocalWorld *local, const char *name, Error *error) {
    const MenaceLocalOptions *options = &scope_current()->options;
    size_t length = strlen(name);
    while (length && name[length - 1] != '/' && name[length - 1] != '\\')
        length--;
    local->folder = arena_copy(&local->arena, name, length);
    if (options->pack)
        return files_open_pack(name, (Span){options->pack, options->pack_size}, error);
    local->path = local->name = arena_text(&local->arena, name);
    Bundle *bundle = files_open_world(name, name, &(bool){false}, error);
    const char *main = bundle ? bundle_find(bundle, bundle_main(bundle))->path : NULL;
    if (main && !bundle_is_sealed(bundle)) // `name` may be its folder
        local->folder = arena_copy(&local->arena, main, strlen(main) - strlen(bundle_main(bundle)));
    return bundle;
}

bool local_world_open(LocalWorld *local, Service *service, const char *name, Error *error) {
    const MenaceLocalOptions *options = &scope_current()->options;
    *local = (LocalWorld){.source = {&local_source_class},
                          .service = service,
                          .log = {.seed = options->seed, .most_bytes = options->log_bytes},
                          .rerun = {.log = play_log_inputs(&local->log), .threads = 1},
                          .profile = {.now_ns = thread_now_ns}};
    Compiled compiled = compile(open_first(local, name, error), error);
    if (compiled.defs)
        local->world = sim_new(compiled.defs, options->seed, options->threads, error);
    else
        first_error(&compiled.report, error);
    if (local->world)
        take_defs(local, &compiled);
    if (local->world && options->log_bytes)
        play_log_add_tick(&local->log, local->world);
    free_compiled(&compiled);
    service->source = &local->source;
    return local->world;
}

static void add_notes(Doc *map, const Report *report) {
    Doc *errors = doc_add_list(map, "errors"), *warnings = doc_add_list(map, "warnings");
    for (size_t i = 0; i < report->count; i++)
        doc_add_text(report->notes[i].warning ? warnings : errors, NULL,
                     report->notes[i].text.message);
}

// Gives the call its `tick` and `warnings`, and tells subscribers how it went.
static void tell(LocalWorld *local, Call *call, const Report *report, Doc *fields, bool announce) {
    doc_add_int(fields, "tick", sim_tick(local->world));
    doc_add_bool(fields, "ok", !report->errors);
    add_notes(fields, report);
    if (announce)
        service_announce(local->service, "reload", fields, false);
    doc_add_int(call->result, "tick", sim_tick(local->world));
    doc_add_copy(call->result, "warnings", doc_get(fields, "warnings"));
}

void local_world_change(LocalWorld *local, Call *call) {
    const char *next = doc_text(doc_get(call->args, "world"), NULL),
               *name = next ? next : local->name;
    const char *path = next ? arena_printf(&call->arena, "%s%s", local->folder, next) : local->path;
    if (!path) {
        call_fail(call, WIRE_REFUSED,
                  "this world was opened from memory, so it has no file to read again");
        return;
    }
    bool found;
    Error error;
    Compiled compiled = compile(files_open_world(path, name, &found, &error), &error);
    if (strcmp(call->method, "check") == 0) {
        add_notes(call->result, &compiled.report);
        free_compiled(&compiled);
        call_end(call);
        return;
    }
    bool changed = next || !compiled.defs || compiled.files_hash != local->log.files_hash;
    Doc *fields = doc_new(&call->arena, DOC_MAP);
    if (changed && compiled.defs &&
        !(next ? sim_load_world(local->world, compiled.defs, &error)
               : sim_reload(local->world, compiled.defs, fields, &error)))
        report_add(&compiled.report, &error);
    if (compiled.report.errors) {
        call->code = found || !next ? WIRE_REFUSED : WIRE_NOT_FOUND;
        first_error(&compiled.report, &call->error);
    } else if (changed) {
        take_defs(local, &compiled);
        local->path = arena_text(&local->arena, path);
        local->name = arena_text(&local->arena, name);
        frames_publish(local->service);
    }
    tell(local, call, &compiled.report, fields, changed);
    if (next)
        doc_add_text(call->result, "world", local->source.name);
    else
        service_add_changes(call->result, changed ? fields : NULL);
    free_compiled(&compiled);
    call_end(call);
}
