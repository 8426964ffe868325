#include "sidecar.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDECAR_KEPT_BYTES = 3 << 10, SIDECAR_READ_BYTES = 4 << 10, SIDECAR_READS_IN_A_POLL = 16 };
static const double SIDECAR_STOP_SECONDS = 15, SIDECAR_EXIT_SECONDS = 1;

static bool add_word(Buffer *words, const char *word) {
    return menace_buffer_append(words, (const void *)&word, sizeof word);
}

bool menace_sidecar_start(Sidecar *sidecar, const MenaceSidecar *options,
                          char problem[SIDECAR_PROBLEM_BYTES]) {
    Buffer words = {0}, variable = {0};
    const char *program =
        options->program ? options->program : menace_child_variable("MENACE", &variable);
    program = program ? program : "menace";
    bool listed = add_word(&words, program) && add_word(&words, "serve") &&
                  add_word(&words, "--embedded") && add_word(&words, "--wait-for-game");
    for (const char *const *option = options->options; listed && option && *option; option++)
        listed = add_word(&words, *option);
    listed = listed && add_word(&words, "--") && add_word(&words, options->world) &&
             add_word(&words, NULL);
    bool started = listed && menace_child_start(&sidecar->child, (const char *const *)words.data);
    if (!started)
        snprintf(problem, SIDECAR_PROBLEM_BYTES, "cannot run %s: %s", program,
                 listed ? sidecar->child.cause : "out of memory");
    menace_buffer_free(&words);
    menace_buffer_free(&variable);
    return started;
}

// The rest of the text, or NULL if it does not start so.
static const char *after_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static void end_line(Sidecar *sidecar) {
    char *line = sidecar->line;
    line[sidecar->line_size] = 0;
    sidecar->line_size = 0;
    const char *port = after_prefix(line, "listening on 127.0.0.1:");
    const char *token = after_prefix(line, "token ");
    if (port && !sidecar->port)
        sidecar->port = (int)strtol(port, NULL, 10);
    else if (token && sidecar->port && !*sidecar->token)
        snprintf(sidecar->token, sizeof sidecar->token, "%.63s", token);
    else
        menace_buffer_append(&sidecar->lines, line, strlen(line) + 1);
}

// Down to the last few, and only those that have been told or never will be.
static void forget_old_lines(Sidecar *sidecar) {
    Buffer *lines = &sidecar->lines;
    size_t old = 0;
    while (lines->size - old > SIDECAR_KEPT_BYTES && (old < sidecar->told || !*sidecar->token))
        old += strlen((char *)lines->data + old) + 1;
    if (old)
        menace_buffer_remove(lines, 0, old);
    sidecar->told -= sidecar->told ? old : 0;
}

bool menace_sidecar_read(Sidecar *sidecar) {
    char bytes[SIDECAR_READ_BYTES];
    ptrdiff_t size = sidecar->child.exists && !sidecar->silent;
    for (int reads = 0; size > 0 && reads < SIDECAR_READS_IN_A_POLL; reads++) {
        size = menace_child_read(&sidecar->child, bytes, sizeof bytes);
        for (ptrdiff_t i = 0; i < size; i++) {
            if (bytes[i] != '\n')
                sidecar->line[sidecar->line_size++] = bytes[i];
            if (bytes[i] == '\n' || sidecar->line_size == sizeof sidecar->line - 1)
                end_line(sidecar);
        }
        sidecar->silent = size < 0;
    }
    if (sidecar->silent && sidecar->line_size)
        end_line(sidecar);
    forget_old_lines(sidecar);
    return !sidecar->silent;
}

const char *menace_sidecar_next_line(Sidecar *sidecar) {
    if (!*sidecar->token || sidecar->told == sidecar->lines.size)
        return NULL;
    const char *line = (char *)sidecar->lines.data + sidecar->told;
    sidecar->told += strlen(line) + 1;
    return line;
}

void menace_sidecar_give_up(Sidecar *sidecar, char problem[SIDECAR_PROBLEM_BYTES]) {
    menace_child_end(&sidecar->child, sidecar->silent ? SIDECAR_EXIT_SECONDS : 0);
    if (!sidecar->silent) {
        snprintf(problem, SIDECAR_PROBLEM_BYTES, "Menace did not start in %g s",
                 sidecar->start_seconds);
        return;
    }
    snprintf(problem, SIDECAR_PROBLEM_BYTES, "Menace %s: it ended with %s",
             *sidecar->token ? "has stopped" : "did not start", sidecar->child.cause);
    for (size_t at = 0; !*sidecar->token && at < sidecar->lines.size;) {
        const char *line = (char *)sidecar->lines.data + at;
        size_t used = strlen(problem);
        snprintf(problem + used, SIDECAR_PROBLEM_BYTES - used, "\n%s", line);
        at += strlen(line) + 1;
    }
}

void menace_sidecar_free(Sidecar *sidecar) {
    menace_child_end(&sidecar->child, SIDECAR_STOP_SECONDS);
    menace_buffer_free(&sidecar->lines);
}
