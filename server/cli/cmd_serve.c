// menace serve: runs a world live, for games and the viewer.
#include "cli/serving.h"
#include "cli/stdin_watch.h"
#include "daemon/live_source.h"
#include "daemon/log.h"
#include "session/rerun/resume.h"

#include <stdio.h>

// The world to serve, and where it came from.
typedef struct {
    World *world;
    Bundle *files; // WORLD's, if it was named
    Resumed resumed;
    int rate; // 0 for the world file's own
    uint64_t seed;
} Start;

static const char *text_option(const Doc *args, const char *name) {
    return doc_text(doc_get(args, name), NULL);
}

static bool is_tied_to_input(const Doc *args) {
    return doc_get(args, "embedded") || doc_get(args, "until-stdin-closes");
}

static const char *clash(const Doc *args) {
    bool resuming = doc_get(args, "resume"), has_world = doc_get(args, "WORLD");
    if (!has_world && !resuming)
        return "name a WORLD to serve, or a session to --resume";
    if (doc_get(args, "record") && doc_get(args, "no-record"))
        return "give --record or --no-record, not both";
    if (doc_get(args, "from") && !resuming)
        return "--from needs --resume";
    if (resuming && doc_get(args, "seed"))
        return "a resumed session keeps its own seed, so --seed does not apply";
    if (!has_world && (doc_get(args, "watch") || doc_get(args, "rate") || doc_get(args, "set")))
        return "--watch, --rate and --set need a WORLD";
    if (doc_get(args, "embedded") && (doc_get(args, "bind") || doc_get(args, "token-file")))
        return "--embedded listens on loopback with a token of its own, so --bind and --token-file "
               "do not apply";
    return NULL;
}

static bool resume(const Doc *args, const Defs *edited, int threads, Start *start, Error *error) {
    Resumed *resumed = &start->resumed;
    if (!resume_session(text_option(args, "resume"), (int64_t)doc_number(doc_get(args, "from"), -1),
                        threads, resumed, error))
        return false;
    start->world = resumed->world;
    start->seed = resumed->seed;
    if (*resumed->warning.message)
        log_line(LOG_WARNING, "%s", resumed->warning.message);
    log_line(LOG_INFO, "%s", resumed->origin);
    if (!edited)
        return true;
    int rate = defs_rate(sim_defs(start->world));
    // The same files go on exactly, and at the rate that they were recorded with.
    if (bundle_hash(start->files) == bundle_hash(resumed->bundle) &&
        (!start->rate || start->rate == rate)) {
        start->rate = defs_rate(edited) == rate ? start->rate : rate;
        return true;
    }
    log_line(LOG_INFO, "%s differs from the session's world, so state is carried over by name",
             text_option(args, "WORLD"));
    Doc *changes = doc_new(args->arena, DOC_MAP);
    bool reloaded = sim_reload(start->world, edited, changes, error);
    log_changes(changes);
    return reloaded;
}

static bool open_world(const Doc *args, Start *start) {
    start->rate = (int)doc_number(doc_get(args, "rate"), 0);
    start->seed = (uint64_t)doc_number(doc_get(args, "seed"), 1);
    int threads = (int)doc_number(doc_get(args, "threads"), 1);
    const char *name = text_option(args, "WORLD");
    const Defs *defs = name ? cli_load_world(args, name, start->rate, &start->files) : NULL;
    if (name && !defs)
        return false;
    Error error;
    bool opened = doc_get(args, "resume")
                      ? resume(args, defs, threads, start, &error)
                      : (start->world = sim_new(defs, start->seed, threads, &error)) != NULL;
    if (defs)
        defs_release(defs);
    if (!opened)
        cli_fail("%s", error.message);
    return opened;
}

static Recorder *start_recording(const Doc *args, const Start *start) {
    const char *path = text_option(args, "record");
    bool unasked = !path && !doc_get(args, "no-record") && !doc_get(args, "embedded");
    RecorderOptions options = {.path = path,
                               .folder = unasked ? "sessions" : NULL,
                               .limit_mb = doc_number(doc_get(args, "record-limit"), 0),
                               .part_mb = doc_number(doc_get(args, "record-part"), 0),
                               .keep_mb = doc_number(doc_get(args, "keep-sessions"), 0),
                               .seed = start->seed,
                               .last_client = start->resumed.last_client,
                               .origin = start->resumed.world ? start->resumed.origin : "serve",
                               .ring = true};
    Error error;
    const Bundle *bundle = start->files ? start->files : start->resumed.bundle;
    Recorder *recorder = recorder_new(&options, start->world, bundle, &error);
    if (!recorder)
        cli_fail("%s\nChoose another file with --record, or none with --no-record.", error.message);
    else if (recorder_path(recorder))
        log_line(LOG_INFO, "recording to %s", recorder_path(recorder));
    return recorder;
}

static int serve(const Doc *args, const Start *start, Server *server) {
    if (is_tied_to_input(args))
        stdin_watch_hold(server);
    Recorder *recorder = start_recording(args, start);
    if (!recorder) {
        stdin_watch_release();
        return EXIT_BAD_INPUT;
    }
    stdin_watch_guard(recorder, start->world);
    LiveOptions options = {
        .world = start->world,
        .recorder = recorder,
        .files = start->files,
        .overlay = text_option(args, "overlay"),
        .last_client = start->resumed.last_client,
        .keys = start->resumed.keys.items,
        .key_count = start->resumed.keys.count,
        .max_load = doc_number(doc_get(args, "max-load"), INFINITY),
        .reloading = {start->rate, doc_get(args, "watch") != NULL, cli_note_text}};
    Error error;
    Source *source = live_source_new(&options, &error);
    int status = source ? EXIT_FINE : cli_fail("%s", error.message);
    if (source) {
        serving_serve(args, server, source);
        log_line(LOG_INFO, "stopped at tick %u", sim_tick(start->world));
    }
    stdin_watch_release();
    live_source_free(source);
    if (recorder_close(recorder, start->world, &error))
        return status;
    log_line(LOG_ERROR, "%s", error.message);
    return EXIT_DOES_NOT_HOLD;
}

static int run(const Doc *args) {
    if (clash(args))
        return cli_fail("%s\nSee `menace serve --help`.", clash(args));
    if (!serving_start_log(args))
        return EXIT_BAD_INPUT;
    Error error;
    if (is_tied_to_input(args) && !stdin_watch_start(&error))
        return cli_fail("%s", error.message);
    Start start = {0};
    bool opened = open_world(args, &start);
    Arena arena = {0};
    if (opened && doc_get(args, "watch") && !world_place_of(&arena, start.files).path)
        log_line(LOG_WARNING, "a built-in world has no files to watch; `menace init` makes some");
    arena_free(&arena);
    // The ports come before the recording, so that a busy one leaves no file behind.
    int status = EXIT_BAD_INPUT;
    Server *server = opened ? serving_listen(args, &status) : NULL;
    if (server)
        status = serve(args, &start, server);
    server_free(server);
    if (start.world)
        sim_free(start.world);
    bundle_free(start.files);
    bundle_free(start.resumed.bundle);
    LIST_FREE(start.resumed.keys);
    return status;
}

static const Option options[] = {
    {"embedded", OPTION_FLAG, NULL, "Be a game's sidecar; implies --until-stdin-closes."},
    {"until-stdin-closes", OPTION_FLAG, NULL, "Stop cleanly when standard input closes."},
    {"seed", OPTION_INT, "N", "What the random streams start from (default 1).", NULL, 0, 0x1p53},
    {"rate", OPTION_INT, "N", "Ticks a second, in place of the world file's.", NULL, 1, 1000},
    {"threads", OPTION_INT, "N", "Threads for the tick; they change no result.", "1", 1, 64},
    {"watch", OPTION_FLAG, NULL, "Reload the world whenever one of its files is saved."},
    {"max-agents", OPTION_INT, "N", "Agents that one token, or else one client, may have spawned.",
     "20000", 1, 1e6},
    {"max-events", OPTION_INT, "KIB", "Events a second that its calls may cause; the rest wait.",
     "4096", 1, 1e9},
    {"max-load", OPTION_NUMBER, "SHARE",
     "Also refuse spawns while a tick takes this much of its period.", NULL, 0, 1e6},
    {"record", OPTION_TEXT, "FILE", "The session file to make (default: a new one in sessions/)."},
    {"no-record", OPTION_FLAG, NULL, "Make no session file."},
    {"record-limit", OPTION_NUMBER, "MB", "End the recording at this size.", NULL, 0.1, 1e9},
    {"record-part", OPTION_NUMBER, "MB", "Go on in a next file at this size (default 4096).", NULL,
     0.1, 1e9},
    {"keep-sessions", OPTION_NUMBER, "MB",
     "Delete the oldest sessions once together they pass this size.", NULL, 1, 1e9},
    {"resume", OPTION_TEXT, "FILE", "Go on from the end of this session."},
    {"from", OPTION_INT, "TICK", "With --resume: go on from this tick instead.", NULL, 0,
     INT32_MAX},
    {0}};

const Command cmd_serve = {
    .name = "serve",
    .operands = "[WORLD]",
    .summary = "Run a world live, for games and the viewer.",
    .details =
        "WORLD is a YAML file, a folder with a world.yaml, or a built-in name. With --resume it\n"
        "may be left out, or be an edited world to go on in. Ctrl-C stops the server.\n\n"
        "With --embedded it takes a free loopback port and makes up a token, and prints both. It\n"
        "has a viewer only with --http-port, and records only with --record.",
    .options = options,
    .shared_options = serving_options,
    .loads_world = true,
    .run = run};
