// menace replay: serves a session, verifies it, or runs it against an edited world.
#include "cli/moment.h"
#include "cli/serving.h"
#include "daemon/replay_source.h"
#include "session/format/parts.h"
#include "session/rerun/verify.h"
#include "session/rerun/what_if.h"

#include <string.h>

enum { MAX_ROWS = 12 }; // of each sort of outcome; --json has them all

static const char *text_of(const Doc *map, const char *key) {
    return doc_text(doc_get(map, key), "");
}

static bool is_set(const Doc *map, const char *key) {
    return doc_bool(doc_get(map, key), false);
}

static void print_difference(const Session *session, const char *lead, const Doc *result) {
    cli_print("%s at %s%s%s: %s.\n", lead,
              moment_words(result->arena, session, part_u32(result, "first_tick")),
              doc_get(result, "name") ? ", for " : "", text_of(result, "name"),
              text_of(result, "difference"));
}

static int verify(Session *session, const Doc *args) {
    Doc *result = doc_new(args->arena, DOC_MAP);
    Error error;
    bool sound = verify_session(session, (int)part_u32(args, "threads"),
                                (LoadProgress){cli_progress, NULL}, result, &error);
    if (!sound && doc_first(result))
        doc_add_text(result, "damage", error.message);
    if (doc_first(result) && is_set(args, "json"))
        cli_print_json(result);
    else if (doc_get(result, "difference"))
        print_difference(session, "Not the same. The first difference is", result);
    else if (sound)
        cli_print("The same: %u ticks, ending in hash %s.\n", part_u32(result, "ticks"),
                  text_of(result, "hash"));
    else if (doc_first(result))
        cli_print("The same up to tick %u.\n", part_u32(result, "last_tick"));
    if (!sound)
        return cli_fail("%s", error.message);
    return is_set(result, "same") ? EXIT_FINE : EXIT_DOES_NOT_HOLD;
}

static void print_decision(const char *label, const Doc *decision) {
    const char *action = text_of(doc_get(decision, "action"), "name");
    cli_print("  %-9s %s", label, doc_text(doc_get(decision, "doing"), "nothing"));
    if (*action)
        cli_print(" (%s)", action);
    if (doc_get(decision, "since"))
        cli_print(", since tick %u", part_u32(decision, "since"));
    if (*text_of(decision, "reason"))
        cli_print("\n            because %s", text_of(decision, "reason"));
    cli_print(*text_of(decision, "rule") ? "  [%s]\n" : "%s\n", text_of(decision, "rule"));
}

typedef struct {
    const char *key, *label, *absent;
} Outcome;

static const char *cell(Arena *arena, const Doc *value, const Outcome *outcome) {
    return value ? arena_printf(arena, "%.10g", value->number) : outcome->absent;
}

// Returns how many rows differ.
static int print_outcome(const Outcome *outcome, const Doc *outcomes) {
    const Doc *sides[] = {doc_get(doc_get(outcomes, "recorded"), outcome->key),
                          doc_get(doc_get(outcomes, "what_if"), outcome->key)};
    Arena *arena = outcomes->arena;
    int rows = 0;
    for (int side = 0; side < 2; side++) {
        DOC_EACH(entry, sides[side]) {
            const Doc *old = doc_get(sides[0], entry->key), *now = doc_get(sides[1], entry->key);
            if ((old && (side || (now && doc_equal(old, now)))) || ++rows > MAX_ROWS)
                continue;
            cli_print("  %-44s %10s %10s\n", arena_printf(arena, outcome->label, entry->key),
                      cell(arena, old, outcome), cell(arena, now, outcome));
        }
    }
    if (rows > MAX_ROWS)
        cli_print("  and %d more like these\n", rows - MAX_ROWS);
    return rows;
}

static void print_outcomes(const Doc *outcomes) {
    static const Outcome sorts[] = {{"died", "%s died at tick", "never"},
                                    {"health", "%s's health at the end", "gone"},
                                    {"alive", "%s alive at the end", "0"},
                                    {"events", "%s events", "0"},
                                    {"seconds", "seconds of %s", "0"}};
    cli_print("\n%-46s %10s %10s\n", "Outcomes that differ", "recorded", "what if");
    int rows = 0;
    for (size_t i = 0; i < COUNT_OF(sorts); i++)
        rows += print_outcome(&sorts[i], outcomes);
    if (!rows)
        cli_print("  none\n");
}

static void print_what_if(const Session *session, const Doc *result) {
    if (is_set(result, "same")) {
        cli_print("The same: from tick %u to %u, the edit changes nothing that can be seen.\n",
                  part_u32(result, "from"), part_u32(result, "last_tick"));
    } else if (doc_get(result, "recorded") || doc_get(result, "what_if")) {
        cli_print("The first decision that differs is %s's, at %s.\n", text_of(result, "name"),
                  moment_words(result->arena, session, part_u32(result, "first_tick")));
        print_decision("recorded:", doc_get(result, "recorded"));
        print_decision("what if:", doc_get(result, "what_if"));
    } else {
        print_difference(session, "Every decision is the same. The first difference is", result);
    }
    if (!is_set(result, "same"))
        print_outcomes(doc_get(result, "outcomes"));
    cli_print("\n");
    DOC_EACH(note, doc_get(result, "notes"))
        cli_print("%s\n", note->text);
}

static int what_if(Session *session, const Doc *args) {
    WhatIfOptions options = {.from = doc_get(args, "from") ? part_u32(args, "from")
                                                           : session->first_tick,
                             .threads = (int)part_u32(args, "threads"),
                             .record_path = doc_text(doc_get(args, "record"), NULL),
                             .progress = {cli_progress, NULL}};
    Error error;
    if (!session_has_tick(session, options.from, &error))
        return cli_fail("%s", error.message);
    // Inputs are timed in ticks, so the rate must stay the recorded one.
    Bundle *bundle = NULL;
    options.defs = !doc_get(args, "world")
                       ? cli_load_recorded(args, session, options.from, &bundle)
                       : cli_load_world(args, text_of(args, "world"),
                                        session_world_at(session, options.from)->rate, &bundle);
    if (!options.defs)
        return EXIT_BAD_INPUT;
    options.bundle = bundle;
    Doc *result = doc_new(args->arena, DOC_MAP);
    bool ran = what_if_run(session, &options, result, &error);
    defs_release(options.defs);
    bundle_free(bundle);
    if (!ran)
        return cli_fail("%s", error.message);
    if (is_set(args, "json")) {
        cli_print_json(result);
    } else {
        print_what_if(session, result);
        if (options.record_path)
            cli_print("To watch both: menace replay %s --overlay %s\n", options.record_path,
                      session->path);
    }
    return is_set(result, "same") ? EXIT_FINE : EXIT_DOES_NOT_HOLD;
}

static int serve(const Doc *args) {
    Error error;
    Source *source = replay_source_new(text_of(args, "SESSION"),
                                       doc_text(doc_get(args, "overlay"), NULL), &error);
    if (!source)
        return cli_fail("%s", error.message);
    bool placed = source->class->seek(source, part_u32(args, "from"), &error);
    int status = placed ? serving_run(args, source) : cli_fail("%s", error.message);
    replay_source_free(source);
    return status;
}

static int run(const Doc *args) {
    bool verifying = is_set(args, "verify"),
         edited = doc_get(args, "world") || doc_get(args, "set");
    if (verifying && (edited || doc_get(args, "from")))
        return cli_fail(
            "--verify runs the whole session as it was, so it takes no --world, --set or --from");
    if (doc_get(args, "record") && !edited)
        return cli_fail("--record keeps the result of a what-if, so it needs --world");
    if (!verifying && !edited)
        return is_set(args, "json") ? cli_fail("--json needs --verify or --world") : serve(args);
    Error error;
    Session *session = session_open(text_of(args, "SESSION"), &error);
    if (!session)
        return cli_fail("%s", error.message);
    int status = verifying ? verify(session, args) : what_if(session, args);
    session_close(session);
    return status;
}

const Command cmd_replay = {
    .name = "replay",
    .operands = "SESSION",
    .summary = "Play a session to clients and the viewer, verify it, or try it in an edited world.",
    .details =
        "With --verify or --world it opens no port, and the status is 1 if the run is not the "
        "same.",
    .options =
        (const Option[]){
            {"verify", OPTION_FLAG, NULL, "Run the inputs again, and name the first difference."},
            {"world", OPTION_TEXT, "WORLD", "Run the inputs in this edited world, and compare."},
            {"from", OPTION_INT, "TICK", "Start from this tick.", NULL, 0, INT32_MAX},
            {"agent", OPTION_INT, "ID", "Open the viewer on this agent.", NULL, 1, UINT32_MAX},
            {"record", OPTION_TEXT, "FILE", "Keep the run of --world as a new session."},
            {"threads", OPTION_INT, "N", "Threads for --verify and --world.", "1", 1, 64},
            {"json", OPTION_FLAG, NULL, "Print the result as JSON."},
            {NULL}},
    .shared_options = serving_options,
    .loads_world = true,
    .run = run,
};
