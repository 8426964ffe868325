// Text as people type and save it: letter case, encodings, misspellings and control characters.
#pragma once

#include "base/arena.h"
#include "base/bytes.h"

// Equality and suffix tests that ignore ASCII letter case.
bool text_same(const char *a, const char *b);
bool text_ends_with(const char *text, const char *suffix);
// Whether `word` stands in `text` with no letter, digit or underscore on either side.
bool text_has_word(const char *text, const char *word);
// 1 for true, yes and on; 0 for false, no and off; and -1 for anything else.
int text_truth(const char *word);
// Whether a comma stands between two digits.
bool text_has_decimal_comma(const char *text, size_t size);

bool text_is_utf8(const char *text, size_t size);
// Turns each byte that is not valid UTF-8, as after cutting text short, into a question mark.
void text_mend_utf8(char *text);

// Whether a file starts with UTF-16's byte-order mark. Only libyaml and expat read such a file.
bool text_is_utf16(Span bytes);
// A UTF-8 file as NUL-terminated text, with LF line ends and no byte-order mark. NULL, with an
// error at the first character that is not UTF-8: a guess at its code page would garble names.
char *text_read(Arena *arena, Span bytes, const char *file, Error *error);

// A copy that is safe in one line of a terminal, a log or XML: line ends, other control characters
// and bytes that are not UTF-8 become \xNN.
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
