// Byte buffers to write into, and a reader that cannot run past its end. Numbers are little-endian.
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <string.h>

// Bytes that someone else owns.
typedef struct {
    const uint8_t *data;
    size_t size;
} Span;

// A heap buffer; zero to start, and set `size` to 0 to reuse it.
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} Bytes;

// Appends `size` unset bytes and returns them.
uint8_t *bytes_extend(Bytes *bytes, size_t size);
void bytes_add(Bytes *bytes, const void *data, size_t size);
void bytes_add_varint(Bytes *bytes, uint64_t value);
// A varint length, then the text.
void bytes_add_text(Bytes *bytes, const char *text);
void bytes_printf(Bytes *bytes, const char *format, ...) PRINTF_LIKE(2, 3);
// The contents followed by a NUL, which `size` does not count.
const char *bytes_text(Bytes *bytes);
// Sets `size` to 0, and gives back a large buffer that is far more than `likely_size` needs.
void bytes_empty(Bytes *bytes, size_t likely_size);
void bytes_free(Bytes *bytes);

static inline Span bytes_span(const Bytes *bytes) {
    return (Span){bytes->data, bytes->size};
}

static inline Span span_of_text(const char *text) {
    return (Span){(const uint8_t *)text, strlen(text)};
}

// Reading past the end sets `failed`, and gives NULL or 0 from then on.
typedef struct {
    Span rest;
    bool failed;
} Reader;

const uint8_t *reader_take(Reader *reader, size_t size);
uint64_t reader_varint(Reader *reader);
// What bytes_add_text wrote, without a NUL.
Span reader_text(Reader *reader);
