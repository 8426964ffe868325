// menace info: a summary of a session.
#include "cli/cli.h"
#include "cli/moment.h"
#include "session/format/parts.h"
#include "session/read/lookup.h"
#include "session/read/summary.h"

enum { MAX_NAMES = 30, LINE_WIDTH = 96 };

// Prints the items of a list of text after a label, wrapped.
static void print_wrapped(const char *label, const Doc *items) {
    size_t column = 0;
    DOC_EACH(item, items) {
        if (!column || column + item->count > LINE_WIDTH - 12) {
            cli_print(column ? "\n%-10s" : "%-10s", column ? "" : label);
            column = 1;
        }
        cli_print(item->next ? " %s," : " %s\n", item->text);
        column += item->count + 2;
    }
}

static void print_counts(const char *label, const Doc *counts) {
    Doc *items = doc_new(counts->arena, DOC_LIST);
    DOC_EACH(count, counts)
        doc_add_printf(items, NULL, "%.0f %s", count->number, count->key);
    if (!items->count)
        doc_add_text(items, NULL, "none");
    print_wrapped(label, items);
}

static void print_names(const Doc *named) {
    Doc *items = doc_new(named->arena, DOC_LIST);
    for (const Doc *agent = doc_first(named); agent && items->count < MAX_NAMES;
         agent = agent->next)
        doc_add_printf(items, NULL, "%s (%s)", doc_text(doc_get(agent, "name"), ""),
                       doc_text(doc_get(agent, "kind"), ""));
    if (named->count > MAX_NAMES)
        doc_add_printf(items, NULL, "and %u more", named->count - MAX_NAMES);
    print_wrapped("Named", items);
}

static void print_header(const Session *session, Arena *arena) {
    const SessionWorld *world = session->worlds.items;
    cli_print("World      %s, seed %llu, %d ticks a second\n", world->name,
              (unsigned long long)session->seed, world->rate);
    cli_print("Length     %s, from tick %u to %u\n",
              moment_clock(arena, session, session->last_tick), session->first_tick,
              session->last_tick);
    cli_print("Recorded   %s (%s)\n", session->created, session->origin);
    if (session->parts.count > 1)
        cli_print("Parts      %zu, up to %s\n", session->parts.count,
                  session->parts.items[session->parts.count - 1].path);
    cli_print("Ended      %s\n",
              session->ended ? session->ended : "not cleanly: it is still going, or it was killed");
    if (session->revision != SIM_REVISION)
        cli_print("Revision   %u, and this release has %d: it plays, but cannot be run again\n",
                  session->revision, SIM_REVISION);
    for (size_t i = 1; i < session->worlds.count; i++)
        cli_print("%-10s %s of %s at %s\n", i == 1 ? "Changes" : "", world[i].method, world[i].name,
                  moment_words(arena, session, world[i].tick));
}

static void print_marks(Session *session, const Doc *marks) {
    if (marks->count)
        cli_print("\nMarks\n");
    int number = 0;
    DOC_EACH(mark, marks) {
        uint32_t agent = part_u32(mark, "agent");
        cli_print("  %d. %s%s%s: %s\n", ++number,
                  moment_words(marks->arena, session, part_u32(mark, "tick")), agent ? ", " : "",
                  agent ? lookup_label(session, agent, marks->arena) : "",
                  doc_text(doc_get(mark, "text"), ""));
    }
}

static void print_states(const Doc *states) {
    if (states->count)
        cli_print("\nTime in each state, summed over a kind's agents\n");
    DOC_EACH(kind, states) {
        double total = 0;
        DOC_EACH(state, kind)
            total += state->number;
        DOC_EACH(state, kind)
            cli_print("  %-12s %-32s %10.1f s %5.1f%%\n", state == kind->first ? kind->key : "",
                      state->key, state->number, total > 0 ? state->number / total * 100 : 0);
    }
}

static int run(const Doc *args) {
    Error error;
    Session *session = session_open(doc_text(doc_get(args, "SESSION"), ""), &error);
    if (!session)
        return cli_fail("%s", error.message);
    Doc *summary = doc_new(args->arena, DOC_MAP);
    lookup_summary(session, summary);
    bool sound = session_finish(session, &error);
    if (sound && doc_bool(doc_get(args, "json"), false)) {
        cli_print_json(summary);
    } else if (sound) {
        print_header(session, args->arena);
        print_counts("Agents", doc_get(summary, "kinds"));
        print_names(doc_get(summary, "named"));
        print_counts("Events", doc_get(summary, "events"));
        print_marks(session, doc_get(summary, "marks"));
        print_states(doc_get(summary, "states"));
    }
    session_close(session);
    return sound ? EXIT_FINE : cli_fail("%s", error.message);
}

const Command cmd_info = {
    .name = "info",
    .operands = "SESSION",
    .summary = "Sum up a session: its length, agents, events, marks and the time in each state.",
    .options = (const Option[]){{"json", OPTION_FLAG, NULL, "Print it as JSON."}, {NULL}},
    .run = run,
};
