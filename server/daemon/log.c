#include "daemon/log.h"

#include "base/doc_json.h"
#include "base/text.h"

#include <stdio.h>
#include <time.h>
#include <uv.h>

enum { BURST_LINES = 50 };

const char *const log_level_names[] = {"debug", "info", "warning", "error"};

static LogLevel least_level = LOG_INFO;
static bool as_json;

void log_configure(LogLevel least, bool json) {
    least_level = least;
    as_json = json;
}

static void write_json(Arena *arena, LogLevel level, const char *message) {
    uv_timeval64_t now = {0};
    uv_gettimeofday(&now);
    time_t seconds = (time_t)now.tv_sec;
    char date[32] = "";
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S", gmtime(&seconds));
    char *mended = arena_text(arena, message);
    text_mend_utf8(mended);

    Doc *entry = doc_new(arena, DOC_MAP);
    doc_add_printf(entry, "time", "%s.%03dZ", date, (int)(now.tv_usec / 1000));
    doc_add_text(entry, "level", log_level_names[level]);
    doc_add_text(entry, "message", mended);
    Bytes json = {0};
    doc_to_json(entry, &json);
    fprintf(stderr, "%s\n", bytes_text(&json));
    bytes_free(&json);
}

static void write_line(LogLevel level, const char *prefix, const char *message) {
    if (level < least_level)
        return;
    Arena arena = {0};
    if (as_json)
        write_json(&arena, level, message);
    else
        fprintf(stderr, "%s%s\n", prefix, text_printable(&arena, message));
    arena_free(&arena);
}

static void write_formatted(LogLevel level, const char *format, va_list args) {
    static const char *const prefixes[] = {
        "menace: debug: ", "menace: ", "menace: warning: ", "menace: error: "};
    Arena arena = {0};
    write_line(level, prefixes[level], arena_vprintf(&arena, format, args));
    arena_free(&arena);
}

void log_line(LogLevel level, const char *format, ...) {
    va_list args;
    va_start(args, format);
    write_formatted(level, format, args);
    va_end(args);
}

void log_verbatim(LogLevel level, const char *line) {
    write_line(level, "", line);
}

void log_limited(LogAllowance *allowance, LogLevel level, const char *format, ...) {
    if (level < least_level)
        return;
    double now_s = (double)uv_hrtime() / 1e9;
    LogBudget *budget = &allowance->levels[level];
    budget->spent = fmax(0, budget->spent - (now_s - budget->spent_at_s));
    budget->spent_at_s = now_s;
    if (budget->spent + 1 > BURST_LINES) {
        budget->left_out++;
        return;
    }
    budget->spent++;
    if (budget->left_out)
        log_line(level, "(%zu lines left out)", budget->left_out);
    budget->left_out = 0;
    va_list args;
    va_start(args, format);
    write_formatted(level, format, args);
    va_end(args);
}

void log_changes(const Doc *changes) {
    static const char *const lists[] = {"dropped", "added", "edited"};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        DOC_EACH(line, doc_get(changes, lists[i]))
            log_line(i ? LOG_INFO : LOG_WARNING, "%s %s", lists[i], line->text);
}
