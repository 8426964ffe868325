#include "base/error.h"

#include "base/arena.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_message(Error *error, Where where, const char *format, va_list args) {
    if (!error)
        return;
    // Through a copy, as an argument may be the error's own earlier message.
    Error next = {{0}};
    if (where.file && where.line > 0)
        snprintf(next.message, sizeof next.message, "%.300s:%d:%d: ", where.file, where.line,
                 where.column > 0 ? where.column : 1);
    else if (where.file)
        snprintf(next.message, sizeof next.message, "%.300s: ", where.file);
    size_t used = strlen(next.message);
    vsnprintf(next.message + used, sizeof next.message - used, format, args);
    text_mend_utf8(next.message);
    *error = next;
}

bool error_set(Error *error, const char *format, ...) {
    va_list args;
    va_start(args, format);
    write_message(error, (Where){0}, format, args);
    va_end(args);
    return false;
}

bool error_at(Error *error, Where where, const char *format, ...) {
    va_list args;
    va_start(args, format);
    write_message(error, where, format, args);
    va_end(args);
    return false;
}

static void add_note(Report *report, const Error *text, bool warning) {
    report->errors += !warning;
    for (size_t i = 0; i < report->count; i++)
        if (strcmp(report->notes[i].text.message, text->message) == 0)
            return;
    // Warnings leave room for errors.
    if (report->count >= (warning ? REPORT_MAX_NOTES / 2 : REPORT_MAX_NOTES))
        return;
    report->notes = memory_resize(report->notes, report->count + 1, sizeof *report->notes);
    report->notes[report->count++] = (ReportNote){*text, warning};
}

bool report_add(Report *report, const Error *error) {
    add_note(report, error, false);
    return false;
}

bool report_error(Report *report, Where where, const char *format, ...) {
    Error error;
    va_list args;
    va_start(args, format);
    write_message(&error, where, format, args);
    va_end(args);
    return report_add(report, &error);
}

void report_warning(Report *report, Where where, const char *format, ...) {
    Error text;
    va_list args;
    va_start(args, format);
    write_message(&text, (Where){0}, format, args);
    va_end(args);
    error_at(&text, where, "warning: %s", text.message);
    add_note(report, &text, true);
}

void report_free(Report *report) {
    free(report->notes);
    *report = (Report){0};
}
