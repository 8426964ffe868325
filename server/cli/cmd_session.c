// menace session
#include "cli/cli.h"
#include "platform/file.h"
#include "session/rerun/from_play_log.h"

static int tell(const Doc *args, const char *path, PlayedLog played) {
    if (doc_get(args, "json")) {
        Doc *result = doc_new(args->arena, DOC_MAP);
        doc_add_int(result, "first_tick", played.first_tick);
        doc_add_int(result, "last_tick", played.last_tick);
        doc_add_bool(result, "same", played.same);
        cli_print_json(result);
    } else {
        cli_print("wrote %s: ticks %u to %u%s\n", path, played.first_tick, played.last_tick,
                  played.same ? ", as the game ran them" : "");
    }
    if (played.same)
        return EXIT_FINE;
    cli_fail("by tick %u the session is no longer what the game ran", played.differs_at);
    return EXIT_DOES_NOT_HOLD;
}

static int convert(const Doc *args, PlayLog *log, const char *name) {
    const char *world = doc_text(doc_get(args, "WORLD"), ""),
               *path = doc_text(doc_get(args, "out"), "");
    Bundle *bundle;
    if (!(log->defs = cli_load_world(args, world, 0, &bundle)))
        return EXIT_BAD_INPUT;
    Error error;
    PlayedLog played;
    int status =
        bundle_hash(bundle) != log->files_hash
            ? cli_fail("the log was not made with %s; give the very pack of '%s' that the game had",
                       world, name)
        : session_from_play_log(log, bundle, path, &played, &error) ? tell(args, path, played)
                                                                    : cli_fail("%s", error.message);
    defs_release(log->defs);
    bundle_free(bundle);
    return status;
}

static int run(const Doc *args) {
    const char *path = doc_text(doc_get(args, "LOG"), "");
    Error error;
    Span file;
    if (!file_read(args->arena, path, play_log_container.max_bytes, &file, &error))
        return cli_fail("%s", error.message);
    PlayLog log = {0};
    Bytes name = {0};
    int status = play_log_read(&log, file, &name, &error)
                     ? convert(args, &log, bytes_text(&name))
                     : cli_fail("cannot read %s: %s", path, error.message);
    play_log_clear(&log);
    bytes_free(&name);
    return status;
}

const Command cmd_session = {
    .name = "session",
    .operands = "LOG WORLD",
    .summary = "Turn a shipped game's log into a session.",
    .details =
        "LOG is what menace_local_log gave, and WORLD is the pack that the game had. The status "
        "is 1 if running the log again does not give the hashes that the game had.",
    .options = (const Option[]){{"out", OPTION_TEXT, "FILE",
                                 "The session to write, which must not exist.", .required = true},
                                {"json", OPTION_FLAG, NULL, "Print {first_tick, last_tick, same}."},
                                {0}},
    .run = run,
};
