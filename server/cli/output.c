// What commands print. Users' text passes through here, so that it cannot steer a terminal.
#include "base/doc_json.h"
#include "base/text.h"
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

// Only the format's own newlines end a line, so that a name cannot forge one. They are where the
// text differs from the same text made with spaces in their place.
static void print_safely(FILE *out, const char *format, va_list args) {
    Arena arena = {0};
    char *flat_format = arena_text(&arena, format);
    for (char *at = flat_format; (at = strchr(at, '\n'));)
        *at = ' ';
    va_list again;
    va_copy(again, args);
    const char *flat = arena_vprintf(&arena, flat_format, again);
    va_end(again);
    char *text = arena_vprintf(&arena, format, args), *line = text;
    for (size_t i = 0; flat[i]; i++) {
        if (text[i] == flat[i])
            continue;
        text[i] = 0;
        fprintf(out, "%s\n", text_printable(&arena, line));
        line = text + i + 1;
    }
    fputs(text_printable(&arena, line), out);
    arena_free(&arena);
}

void cli_print_lines(const char *text) {
    while (*text) {
        int length = (int)strcspn(text, "\n");
        cli_print(text[length] ? "%.*s\n" : "%.*s", length, text);
        text += length + (text[length] != 0);
    }
}

int cli_fail(const char *format, ...) {
    va_list args;
    va_start(args, format);
    fputs("menace: ", stderr);
    print_safely(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    return EXIT_BAD_INPUT;
}

void cli_print(const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_safely(stdout, format, args);
    va_end(args);
}

void cli_print_json(const Doc *doc) {
    Bytes json = {0};
    doc_to_json(doc, &json);
    puts(bytes_text(&json));
    bytes_free(&json);
}

const char *cli_note_text(Arena *arena, const ReportNote *note, const Bundle *bundle) {
    const char *message = note->text.message;
    for (size_t i = 0; bundle && i < bundle_count(bundle); i++) {
        const BundleFile *file = bundle_file(bundle, i);
        size_t length = strlen(file->name);
        if (file->path && strncmp(message, file->name, length) == 0 && message[length] == ':')
            return arena_printf(arena, "%s%s", file->path, message + length);
    }
    return message;
}

void cli_print_report(const Report *report, const Bundle *bundle) {
    Arena arena = {0};
    for (size_t i = 0; i < report->count; i++)
        fprintf(stderr, "%s\n",
                text_printable(&arena, cli_note_text(&arena, &report->notes[i], bundle)));
    if (report->count == REPORT_MAX_NOTES)
        fprintf(stderr, "menace: only the first %d are shown\n", REPORT_MAX_NOTES);
    arena_free(&arena);
}

void cli_progress(void *unused, const char *task, float fraction) {
    enum { WIDTH = 30, REDRAW_NS = 100 * 1000 * 1000 };
    static _Thread_local uint64_t drawn_ns;
    (void)unused;
    uint64_t now_ns = uv_hrtime();
    if (fraction < 1 && now_ns - drawn_ns < REDRAW_NS)
        return;
    drawn_ns = now_ns;
    if (uv_guess_handle(2) != UV_TTY)
        return;
    char bar[WIDTH + 1] = {0};
    for (int i = 0; i < WIDTH; i++)
        bar[i] = (float)i < fraction * WIDTH ? '#' : '.';
    if (fraction < 1)
        fprintf(stderr, "\r\033[K%s [%s] %3.0f%%", task, bar, fraction * 100);
    else
        fputs("\r\033[K", stderr);
}
