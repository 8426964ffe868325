#include "net/log.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <uv.h>

enum { BURST_LINES = 50 };

static void write_line(const char *format, va_list args) {
    Arena arena = {0};
    fprintf(stderr, "menace: %s\n", text_printable(&arena, arena_vprintf(&arena, format, args)));
    arena_free(&arena);
}

void log_line(const char *format, ...) {
    va_list args;
    va_start(args, format);
    write_line(format, args);
    va_end(args);
}

void log_verbatim(const char *line) {
    Arena arena = {0};
    fprintf(stderr, "%s\n", text_printable(&arena, line));
    arena_free(&arena);
}

void log_limited(Log *log, const char *format, ...) {
    double now_s = (double)uv_hrtime() / 1e9;
    log->spent = fmax(0, log->spent - (now_s - log->spent_at_s));
    log->spent_at_s = now_s;
    if (log->spent + 1 > BURST_LINES) {
        log->left_out++;
        return;
    }
    log->spent++;
    if (log->left_out)
        log_line("(%zu lines left out)", log->left_out);
    log->left_out = 0;
    va_list args;
    va_start(args, format);
    write_line(format, args);
    va_end(args);
}
