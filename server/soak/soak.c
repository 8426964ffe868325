#include "soak/soak.h"

#include "base/doc_json.h"
#include "base/text.h"
#include "platform/file.h"
#include "session/format/part_names.h"
#include "session/read/session.h"
#include "session/write/files.h"
#include "soak/failure.h"
#include "soak/process_pool.h"
#include "soak/report.h"

#include <inttypes.h>
#include <string.h>

enum { STATUS_BAD_INPUT = 2, MAX_WORDS = 16, LOG_BYTES = 4000 };

// A run that failed without a recording, and is to be run again with one.
typedef struct {
    uint64_t seed;
    Doc *run;
} Repeat;

typedef struct {
    const SoakOptions *options;
    Doc *report;
    Arena arena;
    LIST(Repeat) repeats;
    bool repeating;
    size_t finished;
    bool refused;
    Error *error;
} Soak;

static char *session_path(Arena *arena, const char *folder, uint64_t seed) {
    return arena_printf(arena, "%s/seed-%" PRIu64 ".db", folder, seed);
}

static void remove_session(const char *path) {
    Arena arena = {0};
    do {
        if (file_may_replace(path, "SQLite format 3", "a session", NULL))
            session_file_remove(path);
        path = part_name_after(&arena, path);
    } while (file_type(path) != FILE_MISSING);
    arena_free(&arena);
}

const char *soak_clear_session(Arena *arena, const char *folder, uint64_t seed) {
    const char *path = session_path(arena, folder, seed);
    remove_session(path);
    return path;
}

bool soak_replays(const SoakOptions *options, uint64_t seed) {
    return (seed + options->replay_every - 1) % options->replay_every == 0;
}

static uint64_t seed_of(const Soak *soak, size_t job) {
    return soak->repeating ? soak->repeats.items[job].seed : soak->options->seeds[job];
}

static bool is_recorded(const Soak *soak, size_t job) {
    return soak->repeating || soak_replays(soak->options, seed_of(soak, job));
}

const char **soak_with_settings(Arena *arena, const SoakOptions *options,
                                const char *const *words) {
    LIST(const char *) all = {0};
    for (; *words; words++)
        LIST_PUSH_IN(arena, all, *words);
    DOC_EACH(setting, options->settings)
        LIST_PUSH_IN(arena, all, arena_printf(arena, "--set=%s", setting->text));
    LIST_PUSH_IN(arena, all, NULL);
    return all.items;
}

static char **command(void *context, size_t job, Arena *arena) {
    const Soak *soak = context;
    const SoakOptions *options = soak->options;
    const char **words = ARENA_NEW(arena, const char *, MAX_WORDS), **next = words;
    *next++ = "menace";
    *next++ = "soak";
    *next++ = *options->world == '-' ? arena_printf(arena, "./%s", options->world) : options->world;
    *next++ = arena_printf(arena, "--seeds=%" PRIu64, seed_of(soak, job));
    *next++ = arena_printf(arena, "--ticks=%u", options->ticks);
    if (options->strict)
        *next++ = "--strict";
    if (options->bot_kind) {
        *next++ = arena_printf(arena, "--bot=%s", options->bot_kind);
        *next++ = arena_printf(arena, "--bots=%u", options->bots);
    }
    if (!is_recorded(soak, job))
        *next++ = arena_printf(arena, "--replay-every=%u", options->replay_every);
    *next++ = arena_printf(arena, "--out=%s", options->folder);
    *next = "--single";
    return (char **)soak_with_settings(arena, options, words);
}

const char *soak_quoted(Arena *arena, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./=";
    if (!word[strspn(word, plain)])
        return word;
    const char *text = "'";
    for (const char *c = word; *c; c++)
        text = arena_printf(arena, *c == '\'' ? "%s'\\'%c" : "%s%c", text, *c);
    return arena_printf(arena, "%s'", text);
}

static void add_views(Doc *failure, const Doc *moment, const char *session) {
    Arena *arena = failure->arena;
    double tick = report_number(moment, "tick"), agent = report_number(moment, "agent");
    session = soak_quoted(arena, session);
    doc_add_printf(failure, "view", "menace replay %s --from %.0f --paused%s", session, tick,
                   agent > 0 ? arena_printf(arena, " --agent %.0f", agent) : "");
    if (agent > 0)
        doc_add_printf(failure, "why", "menace why %s --agent %.0f --tick %.0f", session, agent,
                       tick);
}

void soak_add_commands(Doc *run, const char *const *words, const char *session) {
    Arena *arena = run->arena;
    const char *line = "menace";
    for (const char *const *word = words; *word; word++) {
        // In a folder of its own, so that the report that names this command stays whole.
        const char *own =
            strncmp(*word, "--out=", strlen("--out=")) == 0
                ? arena_printf(arena, "%s/seed-%.0f", *word, report_number(run, "seed"))
                : *word;
        if (strcmp(*word, "--single") != 0)
            line = arena_printf(arena, "%s %s", line, soak_quoted(arena, own));
    }
    doc_add_text(run, "reproduce", line);
    doc_add_text(run, "session", session);
    for (Doc *failure = doc_get(run, "failures")->first; failure; failure = failure->next)
        add_views(failure, failure, session);
}

// A run that crashed or hung printed no result. Its session tells which tick it reached.
static Doc *lost_run(Arena *arena, const Soak *soak, size_t job, const ProcessPoolOutcome *outcome,
                     const char *path) {
    Doc *run = doc_new(arena, DOC_MAP);
    doc_add_int(run, "seed", (int64_t)seed_of(soak, job));
    Doc *failures = doc_add_list(run, "failures");
    Doc *failure =
        outcome->timed_out
            ? failure_add(failures, "hang", NULL, HANDLE_NONE, "it was still running after %g s",
                          soak->options->timeout_s)
            : failure_add(failures, "crash", NULL, HANDLE_NONE, "its process ended with %s %d",
                          outcome->signal ? "signal" : "status",
                          outcome->signal ? outcome->signal : (int)outcome->status);
    Session *session = session_open(path, NULL);
    if (session)
        doc_add_int(failure, "tick", session->last_tick);
    session_close(session);
    char *log = arena_printf(arena, "%.*s", LOG_BYTES, (const char *)outcome->err.data);
    text_mend_utf8(log);
    doc_add_text(failure, "log", log);
    return run;
}

static void finish_run(Soak *soak, size_t job, Doc *run, const char *session) {
    const SoakOptions *options = soak->options;
    if (report_count(run, "failures"))
        soak_add_commands(run, (const char *const *)command(soak, job, run->arena) + 1, session);
    else
        remove_session(session);
    doc_remove(run, "misses");
    report_add_run(soak->report, run);
    options->progress.report(options->progress.context, "soaking",
                             (float)++soak->finished / (float)options->seed_count);
}

static bool done(void *context, size_t job, const ProcessPoolOutcome *outcome) {
    Soak *soak = context;
    const SoakOptions *options = soak->options;
    if (outcome->status == STATUS_BAD_INPUT) {
        const char *said = (const char *)outcome->err.data, *last = strstr(said, "menace: ");
        last = last ? last + strlen("menace: ") : said;
        soak->refused = true;
        return error_set(soak->error, "seed %" PRIu64 ": %.*s", seed_of(soak, job),
                         (int)strcspn(last, "\n"), last);
    }
    Arena arena = {0};
    const char *session = session_path(&arena, options->folder, seed_of(soak, job));
    bool ended = !outcome->signal && !outcome->timed_out && outcome->status <= 1;
    Doc *run = ended ? doc_from_json(&arena, outcome->out, NULL, NULL) : NULL;
    if (!run || !doc_is(doc_get(run, "failures"), DOC_LIST) ||
        (outcome->status && !report_count(run, "failures")))
        run = lost_run(&arena, soak, job, outcome, session);
    doc_add_float(run, "seconds", round(outcome->seconds * 1000) / 1000);
    // A crash or a hang may not come again, and is a failure all the same.
    if (soak->repeating && !report_count(run, "failures"))
        run = soak->repeats.items[job].run;
    if (report_count(run, "failures") && !is_recorded(soak, job))
        LIST_PUSH_IN(&soak->arena, soak->repeats,
                     (Repeat){seed_of(soak, job), doc_copy(&soak->arena, run)});
    else
        finish_run(soak, job, run, session);
    arena_free(&arena);
    return true;
}

// A run of one seed says where it missed each expectation that has a rate.
static bool example_done(void *context, size_t job, const ProcessPoolOutcome *outcome) {
    Soak *soak = context;
    const Doc *run = doc_from_json(&soak->arena, outcome->out, NULL, NULL);
    const char *session = session_path(&soak->arena, soak->options->folder, seed_of(soak, job));
    for (Doc *failure = report_list(soak->report, "failures")->first; failure && run;
         failure = failure->next) {
        if (doc_number(doc_get(failure, "example"), -1) != (double)seed_of(soak, job))
            continue;
        const Doc *moment = NULL;
        DOC_EACH(miss, doc_get(run, "misses"))
            if (doc_equal(doc_get(miss, "check"), doc_get(failure, "check")))
                moment = miss;
        doc_add_text(failure, "session", session);
        add_views(failure, moment, session);
    }
    return true;
}

bool soak_record_examples(const SoakOptions *options, Doc *report, Error *error) {
    Soak soak = {options, report, .repeating = true, .error = error};
    DOC_EACH(failure, doc_get(report, "failures")) {
        Repeat repeat = {(uint64_t)report_number(failure, "example")};
        bool wanted = doc_get(failure, "example") != NULL;
        for (size_t i = 0; i < soak.repeats.count; i++)
            wanted &= soak.repeats.items[i].seed != repeat.seed;
        if (wanted)
            LIST_PUSH_IN(&soak.arena, soak.repeats, repeat);
    }
    ProcessPoolOptions pool = {
        soak.repeats.count, options->jobs, options->timeout_s, &soak, command, example_done};
    bool ran = process_pool_run(&pool, error);
    arena_free(&soak.arena);
    return ran;
}

bool soak_run(const SoakOptions *options, Doc *report, Error *error) {
    Soak soak = {options, report, .error = error};
    ProcessPoolOptions pool = {
        options->seed_count, options->jobs, options->timeout_s, &soak, command, done};
    bool ran = process_pool_run(&pool, error) && !soak.refused;
    soak.repeating = true;
    pool.jobs = soak.repeats.count;
    ran = ran && process_pool_run(&pool, error) && !soak.refused;
    arena_free(&soak.arena);
    return ran;
}
