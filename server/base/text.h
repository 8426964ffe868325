// Text as people type and save it: letter case, encodings, misspellings and control characters.
#pragma once

#include "base/arena.h"
#include "base/bytes.h"

// Equality and suffix tests that ignore ASCII letter case.
bool text_same(const char *a, const char *b);
bool text_ends_with(const char *text, const char *suffix);

bool text_is_utf8(const char *text, size_t size);
// Turns each byte that is not valid UTF-8, as after cutting text short, into a question mark.
void text_mend_utf8(char *text);

// A file's bytes as NUL-terminated UTF-8 with LF line ends: drops a byte-order mark, and converts
// UTF-16 and Windows-1252. NULL, with an error that names `file`, if it is not text.
char *text_decode(Arena *arena, Span bytes, const char *file, Error *error);

// A copy that is safe to print on a terminal: control characters but LF become \xNN.
char *text_printable(Arena *arena, const char *text);

// Finds the nearest right name: set `typed`, offer each candidate, then ask for the hint.
typedef struct {
    const char *typed, *best;
    int distance;
    char hint[128];
} Spelling;

void spelling_offer(Spelling *spelling, const char *candidate);
// "; did you mean 'x'?", or "" if nothing offered was near.
const char *spelling_hint(Spelling *spelling);
