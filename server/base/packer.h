// msgpack-c's packer, writing into Bytes, for code that is too hot to build a Doc first.
#pragma once

#include "base/bytes.h"

#include <msgpack.h>

msgpack_packer packer_into(Bytes *out);
void packer_bool(msgpack_packer *packer, bool value);
void packer_bytes(msgpack_packer *packer, Span bytes);
// Bytes that are not UTF-8, as where a message was cut in mid-letter, each become '?': stock
// clients give up on a stream that has one.
void packer_utf8(msgpack_packer *packer, const char *text, size_t size);
// The same, up to a NUL. NULL is the empty text.
void packer_text(msgpack_packer *packer, const char *text);

// For the hottest loops: each writes what msgpack-c would, into packer_room, and
// returns the end, for packer_keep.
static inline uint8_t *packer_room(Bytes *out, size_t size) {
    if (out->capacity - out->size < size) {
        bytes_extend(out, size);
        out->size -= size;
    }
    return out->data + out->size;
}

static inline void packer_keep(Bytes *out, const uint8_t *end) {
    out->size = (size_t)(end - out->data);
}

enum { PACKER_MAX_INT_BYTES = 5, PACKER_SHORT_COUNT = 15 };

// `type` is the header of the form with one byte; those with two and four follow it.
static inline uint8_t *packer_put_sized(uint8_t *at, uint8_t type, int wider, uint32_t value) {
    *at++ = (uint8_t)(type + wider);
    if (wider == 2) {
        *at++ = (uint8_t)(value >> 24);
        *at++ = (uint8_t)(value >> 16);
    }
    if (wider)
        *at++ = (uint8_t)(value >> 8);
    *at++ = (uint8_t)value;
    return at;
}

static inline uint8_t *packer_put_uint(uint8_t *at, uint32_t value) {
    // Most are centimetres or ids, so two bytes have a short way of their own.
    if (value > UINT8_MAX && value <= UINT16_MAX)
        return packer_put_sized(at, 0xcc, 1, value);
    if (value > INT8_MAX)
        return packer_put_sized(at, 0xcc, value > UINT8_MAX ? 2 : 0, value);
    *at = (uint8_t)value;
    return at + 1;
}

static inline uint8_t *packer_put_int(uint8_t *at, int32_t value) {
    if (value >= 0)
        return packer_put_uint(at, (uint32_t)value);
    if (value < -32)
        return packer_put_sized(at, 0xd0, (value < INT8_MIN) + (value < INT16_MIN),
                                (uint32_t)value);
    *at = (uint8_t)value;
    return at + 1;
}

// `short_type` holds the count itself. `type` is the form with two bytes: there is none with one.
static inline uint8_t *packer_put_count(uint8_t *at, uint8_t short_type, uint8_t type,
                                        uint32_t count) {
    if (count > PACKER_SHORT_COUNT)
        return packer_put_sized(at, type - 1, 1 + (count > UINT16_MAX), count);
    *at = (uint8_t)(short_type | count);
    return at + 1;
}

static inline uint8_t *packer_put_array(uint8_t *at, uint32_t count) {
    return packer_put_count(at, 0x90, 0xdc, count);
}

static inline uint8_t *packer_put_map(uint8_t *at, uint32_t count) {
    return packer_put_count(at, 0x80, 0xde, count);
}

static inline uint8_t *packer_put_float(uint8_t *at, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return packer_put_sized(at, 0xca - 2, 2, bits);
}

// Keys and names are nearly all short ASCII, which one pass can measure, check and copy. NULL for
// any other text.
enum { PACKER_SHORT_TEXT_BYTES = 32 };
static inline uint8_t *packer_put_short_text(uint8_t *at, const char *text) {
    size_t size = 0;
    for (; (signed char)text[size] > 0 && size < PACKER_SHORT_TEXT_BYTES - 1; size++)
        at[1 + size] = (uint8_t)text[size];
    *at = (uint8_t)(0xa0 | size);
    return text[size] ? NULL : at + 1 + size;
}

static inline uint8_t *packer_put_bool(uint8_t *at, bool value) {
    *at = (uint8_t)(0xc2 | value);
    return at + 1;
}
