// The server's log, on stderr. Users' text in it cannot steer a terminal.
#pragma once

#include "base/error.h"

// Zero to start.
typedef struct {
    double spent, spent_at_s; // of its allowance of lines
    size_t left_out;
} Log;

void log_line(const char *format, ...) PRINTF_LIKE(1, 2);
// With nothing before it, so that an editor can follow a `file:line:column`.
void log_verbatim(const char *line);
// For what clients can cause at will: past a burst, it writes a line a second and counts the rest.
void log_limited(Log *log, const char *format, ...) PRINTF_LIKE(2, 3);
