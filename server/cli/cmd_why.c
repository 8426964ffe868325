// menace why: explains an agent at a tick of a session.
#include "cli/cli.h"
#include "cli/moment.h"
#include "cli/short_answer.h"
#include "session/format/parts.h"
#include "session/read/find_agent.h"
#include "session/read/lookup.h"
#include "session/read/timeline.h"
#include "session/rerun/history.h"

#include <ctype.h>
#include <string.h>

enum { EARLIER = 6, MAX_INDENT = 20 };

static const char *text_of(const Doc *map, const char *key) {
    return doc_text(doc_get(map, key), "");
}

static const char *verdict_word(const char *verdict) {
    static const char *const words[][2] = {
        {"held", "yes  "}, {"failed", "no   "}, {"chosen", "->   "}, {"rejected", "not  "}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcmp(verdict, words[i][0]) == 0)
            return words[i][1];
    return "";
}

static void print_line(const Doc *line) {
    uint32_t depth = part_u32(line, "depth");
    cli_print("  %*s%s%s", 2 * (int)(depth < MAX_INDENT ? depth : MAX_INDENT), "",
              verdict_word(text_of(line, "verdict")), text_of(line, "text"));
    if (doc_get(line, "file"))
        cli_print("  [%s:%u]", text_of(line, "file"), part_u32(line, "line"));
    cli_print("\n");
}

// A module's section has the module's name.
static void print_heading(const char *section) {
    static const char *const headings[][2] = {{"decision", "What it is doing"},
                                              {"subject", "What it makes of the subject"},
                                              {"perception", "What it perceives and remembers"},
                                              {"blackboard", "Its blackboard"},
                                              {"thinking", "Its last think"},
                                              {"targets", "How it chose its targets"}};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        if (strcmp(section, headings[i][0]) == 0)
            section = headings[i][1];
    if (*section)
        cli_print("\n%c%s\n", toupper((unsigned char)*section), section + 1);
}

// What was asked about a subject is printed even without `all`.
static void print_lines(const Doc *lines, bool all) {
    const char *section = "";
    DOC_EACH(line, lines) {
        if (!all && strcmp(text_of(line, "section"), "subject") != 0)
            continue;
        if (strcmp(section, text_of(line, "section")) != 0)
            print_heading(section = text_of(line, "section"));
        print_line(line);
    }
}

static void print_earlier(const Session *session, const Doc *decisions) {
    if (!decisions || decisions->count < 2)
        return;
    cli_print("\nIts last decisions\n");
    for (size_t i = decisions->count; i-- > 0;) {
        const Doc *decision = doc_at(decisions, i);
        cli_print("  %-22s %s", moment_words(decisions->arena, session, part_u32(decision, "tick")),
                  doc_text(doc_get(decision, "doing"), "nothing"));
        if (*text_of(decision, "reason"))
            cli_print(": %s", text_of(decision, "reason"));
        cli_print(*text_of(decision, "rule") ? "  [%s]\n" : "%s\n", text_of(decision, "rule"));
    }
}

static void print_why(Session *session, const Doc *why, bool all) {
    Arena *arena = why->arena;
    cli_print("%s",
              doc_text(doc_get(why, "name"), lookup_label(session, part_u32(why, "agent"), arena)));
    if (*text_of(why, "name"))
        cli_print(" (%s %u)", text_of(why, "kind"), part_u32(why, "agent"));
    cli_print(" at %s\n", moment_words(arena, session, part_u32(why, "tick")));
    short_answer_print(session, why);
    print_lines(doc_get(why, "lines"), all);
    if (all)
        print_earlier(session, doc_get(why, "earlier"));
}

// The mark that --mark numbers, as `info` lists them.
static const Doc *find_mark(Session *session, const Doc *args, Error *error) {
    Doc *timeline = doc_new(args->arena, DOC_MAP);
    lookup_timeline(session, timeline);
    const Doc *marks = doc_get(timeline, "marks"),
              *mark = doc_at(marks, part_u32(args, "mark") - 1);
    if (!mark)
        error_set(error, "there is no mark %u: the session has %u", part_u32(args, "mark"),
                  marks->count);
    return session_finish(session, error) ? mark : NULL;
}

static bool add_agent(Session *session, Doc *question, const char *key, const Doc *who,
                      Error *error) {
    uint32_t id = session_find_agent(session, who, part_u32(question, "tick"), error);
    doc_add_int(question, key, id);
    return id != 0;
}

// The arguments of the `why` call that the options stand for.
static Doc *make_question(Session *session, const Doc *args, Error *error) {
    const Doc *mark = doc_get(args, "mark") ? find_mark(session, args, error) : args;
    if (!mark)
        return NULL;
    const Doc *agent = doc_get(doc_get(args, "agent") ? args : mark, "agent");
    const char *moment = doc_text(doc_get(args, "tick"), NULL);
    uint32_t tick = mark == args ? session->last_tick : part_u32(mark, "tick");
    if (moment && !moment_parse(session, moment, &tick, error))
        return NULL;
    Doc *question = doc_new(args->arena, DOC_MAP);
    doc_add_int(question, "tick", tick);
    if (doc_get(args, "instead"))
        doc_add_copy(question, "instead", doc_get(args, "instead"));
    if (!agent) {
        error_set(error, "say whom to explain with --agent NAME; `menace info` lists them");
        return NULL;
    }
    const Doc *subject = doc_get(args, "subject");
    bool sound = session_has_tick(session, part_u32(question, "tick"), error) &&
                 add_agent(session, question, "id", agent, error) &&
                 (!subject || add_agent(session, question, "subject", subject, error));
    return sound ? question : NULL;
}

static void add_earlier(History *history, const Doc *question, Doc *why) {
    Doc *range = doc_new(why->arena, DOC_MAP), *found = doc_new(why->arena, DOC_MAP);
    doc_add_int(range, "id", part_u32(question, "id"));
    doc_add_int(range, "to", part_u32(question, "tick"));
    doc_add_int(range, "limit", EARLIER);
    doc_add_bool(range, "newest", true);
    Error error;
    if (history_query(history, "decisions", range, found, &error) == SIM_OK)
        doc_add_copy(why, "earlier", doc_get(found, "decisions"));
}

static int run(const Doc *args) {
    Error error;
    History *history = history_of_file(text_of(args, "SESSION"), &error);
    const Doc *question = history ? make_question(history_file(history), args, &error) : NULL;
    Doc *why = doc_new(args->arena, DOC_MAP);
    bool answered = question && history_query(history, "why", question, why, &error) == SIM_OK;
    if (answered) {
        add_earlier(history, question, why);
        if (doc_bool(doc_get(args, "json"), false))
            cli_print_json(why);
        else
            print_why(history_file(history), why, doc_bool(doc_get(args, "all"), false));
    }
    history_free(history);
    return answered ? EXIT_FINE : cli_fail("%s", error.message);
}

const Command cmd_why = {
    .name = "why",
    .operands = "SESSION",
    .summary = "Say why an agent was doing what it did at a moment of a session.",
    .details = "An agent is given by its name, its id, or its kind if it is the only one.",
    .options =
        (const Option[]){
            {"agent", OPTION_TEXT, "NAME", "Whom to explain."},
            {"tick", OPTION_TEXT, "WHEN",
             "A tick, or a time such as 0:36 or 36s; the end unless given."},
            {"mark", OPTION_INT, "N",
             "Take the tick and agent from this mark, as `info` numbers them.", NULL, 1, INT32_MAX},
            {"subject", OPTION_TEXT, "NAME", "Also say why it did or did not notice this one."},
            {"instead", OPTION_TEXT, "NAME", "Say why not this goal, state, action or node."},
            {"all", OPTION_FLAG, NULL, "Print the whole trace after the short answer."},
            {"json", OPTION_FLAG, NULL, "Print it as JSON."},
            {NULL}},
    .run = run,
};
