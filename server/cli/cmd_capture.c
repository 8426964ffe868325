// menace capture: makes a scene test of a moment in a session.
#include "base/doc_pack.h"
#include "base/text.h"
#include "cli/derived_world.h"
#include "cli/moment.h"
#include "load/settings.h"
#include "platform/disk.h"
#include "platform/file.h"
#include "session/read/inputs.h"
#include "session/read/timeline.h"
#include "session/rerun/resume.h"
#include "session/write/recorder.h"
#include "soak/report.h"

#include <string.h>

typedef struct {
    const Doc *args, *mark;
    Session *session;
    Resumed resumed;
    const char *out, *start_path;
    Bytes yaml;
} Capture;

static bool find_moment(Capture *capture, uint32_t *tick, Error *error) {
    const Doc *args = capture->args;
    Session *session = capture->session;
    if (doc_get(args, "tick")) {
        if (!moment_parse(session, report_text(args, "tick"), tick, error))
            return false;
    } else {
        Doc *timeline = doc_new(args->arena, DOC_MAP);
        lookup_timeline(session, timeline);
        double marks = report_count(timeline, "marks"),
               number = doc_number(doc_get(args, "mark"), marks);
        if (!session_finish(session, error))
            return false;
        if (number < 1 || number > marks)
            return error_set(error,
                             "the session has %.0f marks; give --mark or --tick for a moment in it",
                             marks);
        capture->mark = doc_at(doc_get(timeline, "marks"), (size_t)number - 1);
        *tick = (uint32_t)report_number(capture->mark, "tick");
    }
    const SessionWorld *world = session_world_at(session, *tick);
    *tick = (uint32_t)fmax(*tick - round(report_number(args, "before") * world->rate),
                           session->first_tick);
    return true;
}

// The test must follow the world's files as they change, and a session does not say where they are.
static Bundle *find_world(const Capture *capture, Error *error) {
    Arena *arena = capture->args->arena;
    const Bundle *recorded = capture->resumed.bundle;
    const char *main = bundle_main(recorded), *title = bundle_title(arena, recorded);
    if (doc_get(capture->args, "world"))
        return bundle_open_world(report_text(capture->args, "world"), error);
    if (strncmp(main, "builtin/", strlen("builtin/")) == 0)
        return bundle_open_builtin(title, error);
    const char *places[] = {
        main, arena_printf(arena, "%s/%s", title, main), bundle_resolve(arena, capture->out, main),
        bundle_resolve(arena, capture->out, arena_printf(arena, "../%s", main))};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        Bundle *bundle = bundle_open_file(places[i], NULL);
        if (bundle && strcmp(bundle_title(arena, bundle), title) == 0)
            return bundle;
        bundle_free(bundle);
    }
    error_set(error, "the files of the world '%s' are not here; name them with --world", title);
    return NULL;
}

// False at what a script cannot repeat: a save being loaded, or a change of level.
static bool add_inputs(Bytes *yaml, Span bytes, double time_s, Arena *arena) {
    Reader record = {bytes};
    for (Reload reload; input_log_take_reload(&record, &reload);)
        if (reload.new_level)
            return false;
    DOC_EACH(input, record.rest.size ? doc_unpack(arena, record.rest, NULL) : NULL) {
        if (!doc_is(doc_get(input, "args"), DOC_MAP) ||
            !sim_is_input(report_text(input, "method")) ||
            strcmp(report_text(input, "method"), "load") == 0)
            return false;
        bytes_printf(yaml, "  - {time: %.4f, client: %.0f, call: %s, args: ", time_s,
                     report_number(input, "client"), report_text(input, "method"));
        derived_add_value(yaml, doc_get(input, "args"));
        bytes_printf(yaml, "}\n");
    }
    return true;
}

static void add_prompt(Capture *capture, double seconds) {
    const char *start = capture->start_path;
    for (const char *at = start; *at; at++)
        start = *at == '/' || *at == '\\' ? at + 1 : start;
    bytes_printf(&capture->yaml, "test: {seconds: %g, start: ", seconds);
    derived_add_value(&capture->yaml, &(Doc){DOC_TEXT, (uint32_t)strlen(start), start});
    bytes_printf(
        &capture->yaml,
        "}\n\n# Say what should have happened, such as:\n"
        "#   - {event: state, kind: guard, with: {to: chase}, at_least: 1}\n"
        "#   - {after: {event: damage}, then: {event: message, with: {name: alert}}, within: 3}\n"
        "expect: []\n");
}

static bool add_script(Capture *capture, double seconds, Error *error) {
    InputLog log = session_input_log(capture->session);
    uint32_t first = sim_tick(capture->resumed.world);
    double rate = defs_rate(sim_defs(capture->resumed.world));
    Bytes record = {0}, calls = {0};
    Arena arena = {0};
    bool read = true;
    for (uint32_t done = 0; done < seconds * rate && first + done < capture->session->last_tick;
         done++) {
        arena_reset(&arena);
        if (!(read = log.read(capture->session, first + done + 1, &record, error)))
            break;
        if (!add_inputs(&calls, bytes_span(&record), done / rate, &arena)) {
            seconds = (done + 1) / rate;
            cli_print("The scene ends after %.1f s, where the session loaded a save or a level.\n",
                      seconds);
        }
    }
    add_prompt(capture, seconds);
    bytes_printf(&capture->yaml, "\n# What the players did.\nscript:%s\n%s",
                 calls.size ? "" : " []", bytes_text(&calls));
    bytes_free(&record);
    bytes_free(&calls);
    arena_free(&arena);
    return read;
}

static bool write_start(Capture *capture, Error *error) {
    Resumed *resumed = &capture->resumed;
    RecorderOptions options = {.path = capture->start_path,
                               .seed = resumed->seed,
                               .last_client = resumed->last_client,
                               .origin = resumed->origin,
                               .wait = true};
    Recorder *recorder = recorder_new(&options, resumed->world, resumed->bundle, error);
    return recorder && recorder_close(recorder, resumed->world, error);
}

static bool write_test(Capture *capture, Error *error) {
    Arena *arena = capture->args->arena;
    uint32_t tick = 0;
    if (!find_moment(capture, &tick, error) ||
        !resume_session(capture->session->path, tick, 1, &capture->resumed, error))
        return false;
    if (*capture->resumed.warning.message)
        cli_fail("%s", capture->resumed.warning.message);
    double seconds =
        report_number(capture->args, "seconds") + report_number(capture->args, "before");
    bytes_printf(
        &capture->yaml, "# From %s, at %s%s%s\n", text_printable(arena, capture->session->path),
        moment_words(arena, capture->session, sim_tick(capture->resumed.world)),
        capture->mark ? ": " : "", text_printable(arena, report_text(capture->mark, "text")));
    Bundle *world = find_world(capture, error);
    bool found = world && derived_add_extends(&capture->yaml, world, capture->out, error);
    bundle_free(world);
    if (!found)
        return false;
    Doc *settings = settings_list(arena, capture->resumed.bundle);
    doc_add_printf(settings, NULL, "rate=%d", defs_rate(sim_defs(capture->resumed.world)));
    derived_add_settings(&capture->yaml, settings);
    return add_script(capture, seconds, error) && write_start(capture, error) &&
           file_write(capture->out, bytes_span(&capture->yaml), error);
}

static int run(const Doc *args) {
    Capture capture = {args, .out = report_text(args, "out")};
    if (!text_ends_with(capture.out, ".yaml") && !text_ends_with(capture.out, ".yml"))
        return cli_fail("--out must name a .yaml file");
    if (doc_get(args, "mark") && doc_get(args, "tick"))
        return cli_fail("give --mark or --tick, not both");
    if (file_type(capture.out) != FILE_MISSING)
        return cli_fail("%s is already there, so nothing was written", capture.out);
    capture.start_path = arena_printf(args->arena, "%.*s.start.db",
                                      (int)(strrchr(capture.out, '.') - capture.out), capture.out);
    Error error;
    capture.session = session_open(report_text(args, "SESSION"), &error);
    bool written = capture.session && write_test(&capture, &error);
    if (written)
        cli_print("Wrote %s, and its first moment in %s.\nSay what should have happened under "
                  "`expect`, and run: menace test %s\n",
                  capture.out, capture.start_path, capture.out);
    sim_free(capture.resumed.world);
    bundle_free(capture.resumed.bundle);
    session_close(capture.session);
    bytes_free(&capture.yaml);
    return written ? EXIT_FINE : cli_fail("%s", error.message);
}

const Command cmd_capture = {
    .name = "capture",
    .operands = "SESSION",
    .summary = "Make a scene test of a mark in a session.",
    .details =
        "The test starts from that moment, repeats what the players did, and runs in the world's\n"
        "files as they are when it is run.",
    .options =
        (const Option[]){
            {"out", OPTION_TEXT, "FILE", "The test to write, which must not exist.",
             .required = true},
            {"mark", OPTION_INT, "N", "Which mark, as `info` numbers them. (default: the last)",
             NULL, 1, 1e9},
            {"tick", OPTION_TEXT, "WHEN", "A tick or a time, in place of a mark."},
            {"before", OPTION_NUMBER, "SECONDS", "Start this long before that moment.", "0", 0,
             3600},
            {"seconds", OPTION_NUMBER, "SECONDS", "Run this long after it.", "15", 0.001, 3600},
            {"world", OPTION_TEXT, "WORLD", "The world to extend, if it is not found by its name."},
            {0}},
    .run = run,
};
