#include "import/base64.h"

#include <string.h>

bool base64_decode(const char *text, Bytes *out) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {0}; // one more than each digit's
    for (int i = 0; i < 64; i++)
        values[(uint8_t)digits[i]] = (uint8_t)(i + 1);
    uint8_t *next = bytes_extend(out, strlen(text) / 4 * 3 + 3);
    uint32_t bits = 0, held = 0;
    for (const char *at = text; *at && *at != '='; at++) {
        if (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')
            continue;
        if (!values[(uint8_t)*at])
            return false;
        bits = bits << 6 | (values[(uint8_t)*at] - 1u);
        held += 6;
        if (held >= 8) {
            held -= 8;
            *next++ = (uint8_t)(bits >> held);
        }
    }
    out->size = (size_t)(next - out->data);
    return true;
}
