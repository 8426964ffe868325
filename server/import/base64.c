#include "import/base64.h"

#include <libwebsockets.h>
#include <string.h>

bool base64_decode(const char *text, Bytes *out) {
    // The decoder skips what it does not know, and would hide damage.
    size_t length =
        strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/ \t\r\n");
    if (text[length] && text[length] != '=')
        return false;
    // It also takes white space after the last digit for data.
    while (length && strchr(" \t\r\n", text[length - 1]))
        length--;
    size_t start = out->size, room = length / 4 * 3 + 8;
    int size =
        lws_b64_decode_string_len(text, (int)length, (char *)bytes_extend(out, room), (int)room);
    out->size = start + (size > 0 ? (size_t)size : 0);
    return size >= 0;
}
