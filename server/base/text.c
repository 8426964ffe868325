#include "base/text.h"

#include <stdio.h>
#include <string.h>

static inline int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

bool text_same(const char *a, const char *b) {
    while (*a && (*a == *b || lower(*a) == lower(*b)))
        a++, b++;
    return !*a && !*b;
}

static bool is_in_word(char letter) {
    return letter &&
           strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", letter);
}

bool text_has_word(const char *text, const char *word) {
    for (const char *at = text; *word && (at = strstr(at, word)); at++)
        if ((at == text || !is_in_word(at[-1])) && !is_in_word(at[strlen(word)]))
            return true;
    return false;
}

bool text_has_decimal_comma(const char *text, size_t size) {
    for (size_t i = 1; i + 1 < size; i++)
        if (text[i] == ',' && text[i - 1] >= '0' && text[i - 1] <= '9' && text[i + 1] >= '0' &&
            text[i + 1] <= '9')
            return true;
    return false;
}

int text_truth(const char *word) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (int i = 0; i < 6; i++)
        if (text_same(word, words[i]))
            return i % 2;
    return -1;
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && text_same(text + length - tail, suffix);
}

// The bytes in the valid character at the start, or 0.
static size_t character_size(const uint8_t *text, size_t size) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80)
        return 1;
    size_t count = text[0] >= 0xf8   ? 0
                   : text[0] >= 0xf0 ? 4
                   : text[0] >= 0xe0 ? 3
                   : text[0] >= 0xc0 ? 2
                                     : 0;
    if (!count || count > size)
        return 0;
    uint32_t code = text[0] & (0x7fu >> count);
    for (size_t i = 1; i < count; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code < 0xe000;
    return code >= least[count] && code <= 0x10ffff && !surrogate ? count : 0;
}

bool text_is_utf8(const char *text, size_t size) {
    for (size_t at = 0, step; at < size; at += step) {
        step = character_size((const uint8_t *)text + at, size - at);
        if (!step)
            return false;
    }
    return true;
}

void text_mend_utf8(char *text) {
    for (size_t at = 0, size = strlen(text); at < size;) {
        size_t step = character_size((const uint8_t *)text + at, size - at);
        if (!step)
            text[at++] = '?';
        at += step;
    }
}

bool text_is_utf16(Span bytes) {
    return bytes.size >= 2 &&
           (memcmp(bytes.data, "\xff\xfe", 2) == 0 || memcmp(bytes.data, "\xfe\xff", 2) == 0);
}

char *text_read(Arena *arena, Span bytes, const char *file, Error *error) {
    while (bytes.size >= 3 && memcmp(bytes.data, "\xef\xbb\xbf", 3) == 0)
        bytes = (Span){bytes.data + 3, bytes.size - 3};
    char *text = arena_alloc(arena, bytes.size + 1), *out = text;
    Where where = {file, 1, 1};
    for (size_t at = 0, step; at < bytes.size; at += step) {
        const uint8_t *in = bytes.data + at;
        step = *in ? character_size(in, bytes.size - at) : 0;
        if (!step) {
            error_at(error, where, "%s; save the file as UTF-8",
                     text_is_utf16(bytes) ? "this is UTF-16"
                     : *in                ? "this character is not UTF-8"
                                          : "this is not UTF-8 text: it holds a NUL byte");
            return NULL;
        }
        if (*in == '\r' || *in == '\n') {
            step += *in == '\r' && at + 1 < bytes.size && in[1] == '\n';
            *out++ = '\n';
            where = (Where){file, where.line + 1, 1};
            continue;
        }
        for (size_t i = 0; i < step; i++)
            *out++ = (char)in[i];
        where.column++;
    }
    return text;
}

// U+2028 and U+2029 end a line for some readers, and XML cannot hold U+FFFE or U+FFFF.
static bool is_never_printed(const uint8_t bytes[3]) {
    uint32_t pair = (uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]) & ~1u;
    return pair == 0xe280a8 || pair == 0xefbfbe;
}

char *text_printable(Arena *arena, const char *text) {
    size_t size = strlen(text);
    char *safe = arena_alloc(arena, size * 4 + 1), *out = safe;
    for (size_t at = 0; at < size;) {
        const uint8_t *in = (const uint8_t *)text + at;
        size_t step = character_size(in, size - at);
        bool control = *in < 0x20 || *in == 0x7f || (*in == 0xc2 && in[1] < 0xa0) ||
                       (step == 3 && is_never_printed(in));
        if (step && !control) {
            memcpy(out, in, step);
            out += step;
            at += step;
        } else {
            out += snprintf(out, 5, "\\x%02x", *in);
            at++;
        }
    }
    return safe;
}

enum { SPELLING_MAX = 63 };

static int least_of(int a, int b) {
    return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbours, ignoring case.
static int edit_distance(const char *a, int a_size, const char *b, int b_size) {
    int cost[SPELLING_MAX + 1][SPELLING_MAX + 1] = {{0}};
    for (int i = 0; i <= a_size; i++) {
        for (int j = 0; j <= b_size; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            int best = least_of(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = least_of(best, cost[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1])));
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
                lower(a[i - 2]) == lower(b[j - 1]))
                best = least_of(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_size][b_size];
}

void spelling_offer(Spelling *spelling, const char *candidate) {
    size_t typed = strlen(spelling->typed), offered = strlen(candidate);
    if (typed > SPELLING_MAX || offered > SPELLING_MAX)
        return;
    int distance = edit_distance(spelling->typed, (int)typed, candidate, (int)offered);
    // Half may differ, or two thirds of a short word after the same first letter: "site" is near
    // "sight", but "coin" is not near "cabinet".
    int longer = (int)(typed > offered ? typed : offered);
    bool near = distance * 2 <= longer || (lower(*spelling->typed) == lower(*candidate) &&
                                           distance <= 3 && distance * 3 <= longer * 2);
    if (near && (!spelling->best || distance < spelling->distance)) {
        spelling->best = candidate;
        spelling->distance = distance;
    }
}

const char *spelling_hint(Spelling *spelling) {
    if (!spelling->best)
        return "";
    snprintf(spelling->hint, sizeof spelling->hint, "; did you mean '%s'?", spelling->best);
    return spelling->hint;
}
