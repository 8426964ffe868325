#include "base/text.h"

#include <stdio.h>
#include <string.h>

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

bool text_same(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b))
        a++, b++;
    return !*a && !*b;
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

static char *put_character(char *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[more] | code >> (6 * more));
    while (more--)
        *out++ = (char)(0x80 | (code >> (6 * more) & 0x3f));
    return out;
}

static char *from_utf16(Span bytes, int high, char *out) {
    for (size_t i = 0; i + 1 < bytes.size; i += 2) {
        uint32_t code = (uint32_t)bytes.data[i + high] << 8 | bytes.data[i + 1 - high];
        if (code >> 10 == 0x36 && i + 3 < bytes.size && bytes.data[i + 2 + high] >> 2 == 0x37) {
            i += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (bytes.data[i + high] & 3u) << 8 |
                              bytes.data[i + 1 - high]);
        }
        out = put_character(out, code >> 11 == 0x1b ? 0xfffd : code);
    }
    return out;
}

static char *from_windows_1252(Span bytes, char *out) {
    static const uint16_t differing[32] = {
        0x20ac, 0xfffd, 0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021, 0x2c6,  0x2030, 0x160,
        0x2039, 0x152,  0xfffd, 0x17d,  0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0xfffd, 0x17e,  0x178};
    for (size_t i = 0; i < bytes.size; i++) {
        uint8_t byte = bytes.data[i];
        out = put_character(out, byte >> 5 == 4 ? differing[byte & 31] : byte);
    }
    return out;
}

static bool skip_mark(Span *bytes, const char *mark) {
    size_t size = strlen(mark);
    if (bytes->size < size || memcmp(bytes->data, mark, size) != 0)
        return false;
    *bytes = (Span){bytes->data + size, bytes->size - size};
    return true;
}

static char *to_utf8(Arena *arena, Span bytes, char **end) {
    while (skip_mark(&bytes, "\xef\xbb\xbf")) {
    }
    bool little = skip_mark(&bytes, "\xff\xfe"), big = !little && skip_mark(&bytes, "\xfe\xff");
    if (!little && !big && text_is_utf8((const char *)bytes.data, bytes.size)) {
        char *text = arena_copy(arena, bytes.data, bytes.size);
        *end = text + bytes.size;
        return text;
    }
    char *text = arena_alloc(arena, bytes.size * 3 + 1);
    *end = little || big ? from_utf16(bytes, little, text) : from_windows_1252(bytes, text);
    return text;
}

char *text_decode(Arena *arena, Span bytes, const char *file, Error *error) {
    char *end, *text = to_utf8(arena, bytes, &end), *out = text;
    // DOS editors end a file with Ctrl-Z.
    if (end > text && end[-1] == '\x1a')
        *--end = 0;
    int line = 1;
    for (const char *in = text; in < end; in++) {
        if (!*in) {
            error_at(error, (Where){file, line, 1}, "this is not a text file: it holds a NUL byte");
            return NULL;
        }
        if (*in == '\r' && in[1] == '\n')
            continue;
        *out = (char)(*in == '\r' ? '\n' : *in);
        line += *out++ == '\n';
    }
    *out = 0;
    return text;
}

char *text_printable(Arena *arena, const char *text) {
    size_t size = strlen(text);
    char *safe = arena_alloc(arena, size * 4 + 1), *out = safe;
    for (size_t at = 0; at < size;) {
        const uint8_t *in = (const uint8_t *)text + at;
        size_t step = character_size(in, size - at);
        bool control = (*in < 0x20 && *in != '\n') || *in == 0x7f || (*in == 0xc2 && in[1] < 0xa0);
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
