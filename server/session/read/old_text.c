#include "session/read/old_text.h"

#include "base/text.h"

#include <string.h>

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

Span old_text_to_utf8(Arena *arena, Span bytes) {
    while (bytes.size >= 3 && memcmp(bytes.data, "\xef\xbb\xbf", 3) == 0)
        bytes = (Span){bytes.data + 3, bytes.size - 3};
    if (!text_is_utf8((const char *)bytes.data, bytes.size)) {
        char *text = arena_alloc(arena, bytes.size * 3 + 1);
        char *end = text_is_utf16(bytes) ? from_utf16((Span){bytes.data + 2, bytes.size - 2},
                                                      bytes.data[0] == 0xff, text)
                                         : from_windows_1252(bytes, text);
        bytes = (Span){(const uint8_t *)text, (size_t)(end - text)};
    }
    bytes.size -= bytes.size && bytes.data[bytes.size - 1] == 0x1a; // Ctrl-Z
    return bytes;
}
