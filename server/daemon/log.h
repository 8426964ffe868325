// The process's log, on stderr, as text or as JSON lines. Users' text in it cannot steer a
// terminal.
#pragma once

#include "base/doc.h"
#include "base/error.h"

typedef enum { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR, LOG_LEVELS } LogLevel;

extern const char *const log_level_names[LOG_LEVELS];

// Call it before there are other threads. Until then the log is text, from LOG_INFO up.
void log_configure(LogLevel least, bool json);

void log_line(LogLevel level, const char *format, ...) PRINTF_LIKE(2, 3);
// As text it has nothing before it, so that an editor can follow a `file:line:column`.
void log_verbatim(LogLevel level, const char *line);

typedef struct {
    double spent, spent_at_s;
    size_t left_out;
} LogBudget;

// Zero to start.
typedef struct {
    LogBudget levels[LOG_LEVELS];
} LogAllowance;

// For what clients can cause at will: past a burst, it writes a line a second and counts the rest.
// Each level has its own allowance, so that chatter cannot hide a warning.
void log_limited(LogAllowance *allowance, LogLevel level, const char *format, ...)
    PRINTF_LIKE(3, 4);
// A line for each entry of the lists `dropped`, `added` and `edited` in a map.
void log_changes(const Doc *changes);
