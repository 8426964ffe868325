// Errors that a person can act on: one at a time (Error) or all of a file's at once (Report).
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __MINGW32__ // where `printf` means Microsoft's old formats, though the build uses MinGW's
                   // own
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif

// A place in a user's file. Lines and columns count from 1; 0 and NULL mean unknown.
typedef struct {
    const char *file;
    int line, column;
} Where;

typedef struct {
    char message[512];
} Error;

// Both return false, so that a failing function can end with `return error_set(...)`.
// `error` may be NULL. error_at starts the message with "file:line:column: ".
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_at(Error *error, Where where, const char *format, ...) PRINTF_LIKE(3, 4);

enum { REPORT_MAX_NOTES = 200 };

typedef struct {
    Error text;
    bool warning;
} ReportNote;

// Zero to start. A note already made is not made again, and at most REPORT_MAX_NOTES are kept;
// `errors` counts every call, so comparing it before and after a step tells if that step failed.
typedef struct {
    ReportNote *notes;
    size_t count, errors;
} Report;

bool report_error(Report *report, Where where, const char *format, ...) PRINTF_LIKE(3, 4);
void report_warning(Report *report, Where where, const char *format, ...) PRINTF_LIKE(3, 4);
// Adds an error whose message already names its place. Returns false.
bool report_add(Report *report, const Error *error);
void report_free(Report *report);
