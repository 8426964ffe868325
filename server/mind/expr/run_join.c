#include "mind/expr/run_join.h"

#include "mind/trace.h"

#include <stdio.h>

bool join_text(const Join *join, const Names *names, const Cell *parts, char text[JOIN_MAX_BYTES]) {
    size_t size = 0;
    *text = '\0';
    for (size_t i = 0; i < join->count && size < JOIN_MAX_BYTES; i++) {
        size_t room = JOIN_MAX_BYTES - size;
        size +=
            (size_t)(join->types[i] == VALUE_NUMBER
                         ? snprintf(text + size, room, "%.7g", parts[i].number)
                         : snprintf(text + size, room, "%s", names_text(names, parts[i].symbol)));
    }
    return size < JOIN_MAX_BYTES;
}

// With no `text`, it was too long.
static void report(const Join *join, Mind *mind, const char *text) {
    char reason[JOIN_MAX_BYTES + 64];
    if (text)
        snprintf(reason, sizeof reason, "a join gives '%s', which the world's files do not have",
                 text);
    else
        snprintf(reason, sizeof reason, "a join gives more than %d bytes", JOIN_MAX_BYTES - 1);
    trace_line(mind, 1, TRACE_FAILED, join->where, "%s", reason);
    if (mind->rehearsing || !mind->host)
        return;
    Doc *event = mind->host->emit(mind, "join_failed");
    doc_add_text(event, "reason", arena_text(event->arena, reason));
    doc_add_text(event, "rule",
                 arena_printf(event->arena, "%s:%d", join->where.file ? join->where.file : "",
                              join->where.line));
}

bool join_run(const Join *join, Mind *mind, Cell *parts) {
    char text[JOIN_MAX_BYTES];
    bool whole = join_text(join, mind->names, parts, text);
    Name name = whole ? names_find(mind->names, text) : NAME_NONE;
    bool known = name || !*text;
    parts->symbol = known ? name : join->stand_in;
    if (known || (whole && join->stand_in))
        return true;
    report(join, mind, whole ? text : NULL);
    mind->stopped = true;
    return false;
}
