#include "daemon/reloader.h"

#include "api/service.h"
#include "base/list.h"
#include "daemon/log.h"
#include "daemon/watch.h"
#include "load/load.h"

#include <string.h>

// A broken world may be waiting for a file that is not there to be watched.
enum { RETRY_BROKEN_MS = 2000 };

// The worker thread has it from start to finish.
typedef struct {
    Call *call;        // NULL if the watch asked for it
    const char *level; // what load_world named; NULL for a reload
    Bundle *bundle;
    uint64_t hash;
    const Defs *defs;
    Report report;
} Job;

struct Reloader {
    ReloaderOptions options;
    Server *server;
    Source *source;
    ReloaderApply apply;

    Arena home_arena, arena;
    WorldPlace home, place; // of the first world, and of the running one
    uint64_t running_hash;
    const Doc *own_files; // the names of those that it read from the disk
    Bytes broken;         // the errors last shown, while the files have any

    Watch *watch;
    uv_timer_t retry;
    LIST(Call *) calls;
    bool files_changed, working, stopped;
    uv_work_t work;
    Job job;
};

static void compile(uv_work_t *work) {
    Reloader *reloader = work->data;
    Job *job = &reloader->job;
    Error error;
    job->bundle = job->level ? world_place_open_named(reloader->home, job->level, &error)
                             : world_place_open(reloader->place, &error);
    if (!job->bundle) {
        report_add(&job->report, &error);
        return;
    }
    job->defs =
        load_world(job->bundle, &(LoadOptions){.rate = reloader->options.rate}, &job->report);
    job->hash = bundle_hash(job->bundle);
}

// The fields of the `reload` notification.
typedef struct {
    Doc *fields, *errors, *warnings;
} Outcome;

static Outcome word_outcome(const Reloader *reloader, const Job *job, Arena *arena) {
    Outcome outcome = {.fields = doc_new(arena, DOC_MAP)};
    doc_add_int(outcome.fields, "tick", reloader->source->class->tick(reloader->source));
    outcome.errors = doc_add_list(outcome.fields, "errors");
    outcome.warnings = doc_add_list(outcome.fields, "warnings");
    for (size_t i = 0; i < job->report.count; i++) {
        const ReportNote *note = &job->report.notes[i];
        doc_add_text(note->warning ? outcome.warnings : outcome.errors, NULL,
                     reloader->options.note_text(arena, note, job->bundle));
    }
    return outcome;
}

static const Doc *own_files(Arena *arena, const Bundle *bundle) {
    Doc *names = doc_new(arena, DOC_LIST);
    for (size_t i = 0; i < bundle_count(bundle); i++)
        if (bundle_file(bundle, i)->path)
            doc_add_text(names, NULL, bundle_file(bundle, i)->name);
    return names;
}

// A world loads just as well without its own copy of a standard kind, so nothing else would say so.
static void warn_of_standard_files(const Reloader *reloader, const Bundle *bundle, Doc *warnings) {
    DOC_EACH(name, reloader->own_files) {
        const char *standard = arena_printf(warnings->arena, "builtin/%s", name->text);
        if (!bundle_find(bundle, name->text) && bundle_find(bundle, standard))
            doc_add_printf(warnings, NULL,
                           "%s: warning: this file has gone, so the built-in one is used instead",
                           name->text);
    }
}

static void swap_in(Reloader *reloader, Job *job, Outcome *outcome) {
    Arena arena = {0};
    WorldPlace place = world_place_of(&arena, job->bundle);
    const Doc *files = own_files(&arena, job->bundle);
    if (!job->level)
        warn_of_standard_files(reloader, job->bundle, outcome->warnings);
    if (reloader->watch)
        watch_bundle(reloader->watch, job->bundle, false);
    Error error;
    if (!reloader->apply(reloader->source, job->level ? "load_world" : "reload", job->defs,
                         job->bundle, outcome->fields, &error)) {
        doc_add_text(outcome->errors, NULL, error.message);
        arena_free(&arena);
        return;
    }
    job->bundle = NULL;
    arena_free(&reloader->arena);
    reloader->arena = arena;
    reloader->place = place;
    reloader->own_files = files;
    reloader->running_hash = job->hash;
    server_publish(reloader->server);
}

static void tell(Reloader *reloader, const Job *job, const Outcome *outcome) {
    bool ok = !outcome->errors->count;
    DOC_EACH(line, outcome->errors)
        log_verbatim(LOG_ERROR, line->text);
    DOC_EACH(line, outcome->warnings)
        log_verbatim(LOG_WARNING, line->text);
    log_line(ok ? LOG_INFO : LOG_ERROR, "%s %s at tick %u%s",
             !ok          ? "could not load"
             : job->level ? "loaded"
                          : "reloaded",
             job->level ? job->level : reloader->source->name,
             reloader->source->class->tick(reloader->source), ok ? "" : "; running on as before");
    log_changes(outcome->fields);
    doc_add_bool(outcome->fields, "ok", ok);
    server_announce(reloader->server, "reload", outcome->fields, !ok && !job->level);
}

// Keeps the errors, and says whether they differ from those last shown.
static bool note_errors(Reloader *reloader, const Doc *errors) {
    Bytes all = {0};
    DOC_EACH(line, errors)
        bytes_add_text(&all, line->text);
    bool differ = all.size != reloader->broken.size ||
                  (all.size && memcmp(all.data, reloader->broken.data, all.size) != 0);
    bytes_free(&reloader->broken);
    reloader->broken = all;
    return differ;
}

static void answer(Reloader *reloader, const Job *job, const Outcome *outcome, bool changed) {
    Call *call = job->call;
    const Doc *errors = outcome->errors;
    WireCode code = job->level && !job->bundle ? WIRE_NOT_FOUND : WIRE_REFUSED;
    if (errors->count == 1) {
        call_fail(call, code, "%s", errors->first->text);
    } else if (errors->count) {
        call_fail(call, code, "%s (and %u more)", errors->first->text, errors->count - 1);
    } else {
        doc_add_copy(call->result, "tick", doc_get(outcome->fields, "tick"));
        if (job->level)
            doc_add_text(call->result, "world", reloader->source->name);
        else
            service_add_changes(call->result, changed ? outcome->fields : NULL);
        doc_add_copy(call->result, "warnings", outcome->warnings);
        call_end(call);
    }
}

static bool is_check(const Call *call) {
    return call && strcmp(call->method, "check") == 0;
}

static void answer_check(const Reloader *reloader, const Job *job) {
    Outcome outcome = word_outcome(reloader, job, &job->call->arena);
    doc_add_copy(job->call->result, "errors", outcome.errors);
    doc_add_copy(job->call->result, "warnings", outcome.warnings);
    call_end(job->call);
}

static void finish(Reloader *reloader, Job *job) {
    Arena arena = {0};
    Outcome outcome = word_outcome(reloader, job, &arena);
    bool changed = job->defs && (job->level || job->hash != reloader->running_hash);
    if (changed)
        swap_in(reloader, job, &outcome);
    else if (reloader->watch && job->bundle && !job->level)
        watch_bundle(reloader->watch, job->bundle, true);

    bool failed = outcome.errors->count;
    // A level that fails to load says nothing of the running world's files.
    bool news = (job->level && failed) || note_errors(reloader, outcome.errors);
    if (news || (failed ? job->call != NULL : changed))
        tell(reloader, job, &outcome);
    if (job->call)
        answer(reloader, job, &outcome, changed);
    arena_free(&arena);
}

static void start_next(Reloader *reloader);

static void on_files_changed(void *context) {
    Reloader *reloader = context;
    reloader->files_changed = true;
    start_next(reloader);
}

static void on_retry(uv_timer_t *retry) {
    Reloader *reloader = retry->data;
    if (reloader->broken.size)
        on_files_changed(reloader);
}

static void on_compiled(uv_work_t *work, int status) {
    (void)status;
    Reloader *reloader = work->data;
    Job *job = &reloader->job;
    if (!reloader->stopped && is_check(job->call))
        answer_check(reloader, job);
    else if (!reloader->stopped)
        finish(reloader, job);
    else if (job->call)
        call_end(job->call);
    if (job->defs)
        defs_release(job->defs);
    bundle_free(job->bundle);
    report_free(&job->report);
    reloader->working = false;
    if (reloader->watch)
        uv_timer_start(&reloader->retry, on_retry, RETRY_BROKEN_MS, 0);
    start_next(reloader);
}

static void start_next(Reloader *reloader) {
    if (reloader->working || reloader->stopped ||
        !(reloader->calls.count || reloader->files_changed))
        return;
    Call *call = reloader->calls.count ? reloader->calls.items[0] : NULL;
    if (call)
        memmove(reloader->calls.items, reloader->calls.items + 1,
                --reloader->calls.count * sizeof(Call *));
    const char *level = call ? doc_text(doc_get(call->args, "world"), NULL) : NULL;
    if (!level && !is_check(call))
        reloader->files_changed = false;
    reloader->job = (Job){.call = call, .level = level};
    reloader->working = true;
    uv_queue_work(server_loop(reloader->server), &reloader->work, compile, on_compiled);
}

void reloader_answer(Reloader *reloader, Call *call) {
    if (!reloader->place.path && !reloader->place.builtin && !doc_get(call->args, "world")) {
        call_fail(call, WIRE_REFUSED,
                  "this world came out of a session, and has no files to read; "
                  "name its WORLD beside --resume to edit it");
        return;
    }
    if (!is_check(call)) // which changes nothing that later calls could depend on
        call_hold(call);
    LIST_PUSH(reloader->calls, call);
    start_next(reloader);
}

Reloader *reloader_new(const ReloaderOptions *options, const Bundle *bundle, Server *server,
                       Source *source, ReloaderApply apply) {
    Reloader *reloader = memory_new(1, sizeof *reloader);
    *reloader = (Reloader){*options, server, source, apply};
    reloader->work.data = reloader->retry.data = reloader;
    uv_timer_init(server_loop(server), &reloader->retry);
    if (!bundle)
        return reloader;
    reloader->home = reloader->place = world_place_of(&reloader->home_arena, bundle);
    reloader->running_hash = bundle_hash(bundle);
    reloader->own_files = own_files(&reloader->arena, bundle);
    if (options->watch)
        reloader->watch = watch_new(server_loop(server), bundle, on_files_changed, reloader);
    return reloader;
}

void reloader_stop(Reloader *reloader) {
    if (!reloader)
        return;
    reloader->stopped = true;
    watch_stop(reloader->watch);
    reloader->watch = NULL;
    uv_close((uv_handle_t *)&reloader->retry, NULL);
    for (size_t i = 0; i < reloader->calls.count; i++)
        call_end(reloader->calls.items[i]);
    LIST_FREE(reloader->calls);
}

void reloader_free(Reloader *reloader) {
    if (!reloader)
        return;
    arena_free(&reloader->home_arena);
    arena_free(&reloader->arena);
    bytes_free(&reloader->broken);
    free(reloader);
}
