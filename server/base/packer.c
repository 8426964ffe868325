#include "base/packer.h"

#include "base/text.h"

#include <string.h>

enum { UTF8_MAX_BYTES = 4 };

enum { SHORT_TEXT_BYTES = 31, SHORT_TEXT_HEADER = 0xa0 };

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

// Keys and names are nearly all short ASCII, which one pass can measure, check and copy.
static bool pack_short_ascii(Bytes *out, const char *text) {
    if (out->capacity - out->size <= SHORT_TEXT_BYTES)
        return false;
    uint8_t *header = out->data + out->size;
    size_t size = 0;
    for (; size < SHORT_TEXT_BYTES && (signed char)text[size] > 0; size++)
        header[1 + size] = (uint8_t)text[size];
    if (text[size])
        return false;
    *header = (uint8_t)(SHORT_TEXT_HEADER | size);
    out->size += 1 + size;
    return true;
}

void packer_text(msgpack_packer *packer, const char *text) {
    if (text && pack_short_ascii(packer->data, text))
        return;
    packer_utf8(packer, text ? text : "", text ? strlen(text) : 0);
}
