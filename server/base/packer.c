#include "base/packer.h"

#include "base/text.h"

#include <string.h>

enum { UTF8_MAX_BYTES = 4 };

// Most calls are for a few bytes, and a loop copies those faster than a call to memcpy.
static int append(void *context, const char *data, size_t size) {
    Bytes *out = context;
    if (size > sizeof(uint64_t) + 1 || out->capacity - out->size < size) {
        bytes_add(out, data, size);
        return 0;
    }
    uint8_t *bytes = out->data;
    size_t start = out->size;
    out->size += size;
    for (size_t i = 0; i < size; i++)
        bytes[start + i] = (uint8_t)data[i];
    return 0;
}

msgpack_packer packer_into(Bytes *out) {
    return (msgpack_packer){out, append};
}

void packer_bool(msgpack_packer *packer, bool value) {
    if (value)
        msgpack_pack_true(packer);
    else
        msgpack_pack_false(packer);
}

void packer_bytes(msgpack_packer *packer, Span bytes) {
    msgpack_pack_bin(packer, bytes.size);
    bytes_add(packer->data, bytes.data, bytes.size);
}

// 0 if the text does not start with a whole letter.
static size_t letter_size(const char *text, size_t size) {
    for (size_t length = 1; length <= size && length <= UTF8_MAX_BYTES; length++)
        if (text_is_utf8(text, length))
            return length;
    return 0;
}

void packer_utf8(msgpack_packer *packer, const char *text, size_t size) {
    msgpack_pack_str(packer, size);
    size_t ascii = 0;
    while (ascii < size && (signed char)text[ascii] >= 0)
        ascii++;
    if (ascii == size || text_is_utf8(text + ascii, size - ascii)) {
        append(packer->data, text, size);
        return;
    }
    for (size_t at = 0; at < size;) {
        size_t length = letter_size(text + at, size - at);
        bytes_add(packer->data, length ? text + at : "?", length ? length : 1);
        at += length ? length : 1;
    }
}

void packer_text(msgpack_packer *packer, const char *text) {
    text = text ? text : "";
    uint8_t *end = packer_put_short_text(packer_room(packer->data, PACKER_SHORT_TEXT_BYTES), text);
    if (end)
        packer_keep(packer->data, end);
    else
        packer_utf8(packer, text, strlen(text));
}
