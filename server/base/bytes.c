#include "base/bytes.h"

#include "base/list.h"

#include <stdio.h>
#include <string.h>

uint8_t *bytes_extend(Bytes *bytes, size_t size) {
    if (!bytes->data || bytes->capacity - bytes->size < size)
        bytes->data = list_reserve(NULL, bytes->data, &bytes->capacity, bytes->size + size, 1);
    bytes->size += size;
    return bytes->data + bytes->size - size;
}

void bytes_add(Bytes *bytes, const void *data, size_t size) {
    if (size)
        memcpy(bytes_extend(bytes, size), data, size);
}

void bytes_add_varint(Bytes *bytes, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        *bytes_extend(bytes, 1) = (uint8_t)(value | 0x80);
    *bytes_extend(bytes, 1) = (uint8_t)value;
}

void bytes_add_text(Bytes *bytes, const char *text) {
    size_t size = strlen(text);
    bytes_add_varint(bytes, size);
    bytes_add(bytes, text, size);
}

void bytes_printf(Bytes *bytes, const char *format, ...) {
    va_list args, again;
    va_start(args, format);
    va_copy(again, args);
    int length = vsnprintf(NULL, 0, format, args);
    if (length > 0) {
        vsnprintf((char *)bytes_extend(bytes, (size_t)length + 1), (size_t)length + 1, format,
                  again);
        bytes->size--;
    }
    va_end(again);
    va_end(args);
}

const char *bytes_text(Bytes *bytes) {
    *bytes_extend(bytes, 1) = 0;
    bytes->size--;
    return (const char *)bytes->data;
}

void bytes_empty(Bytes *bytes, size_t likely_size) {
    enum { ALWAYS_KEPT = 128 << 10, MOST_SLACK = 16 };
    bytes->size = 0;
    if (bytes->capacity > ALWAYS_KEPT && bytes->capacity / MOST_SLACK > likely_size)
        bytes_free(bytes);
}

void bytes_free(Bytes *bytes) {
    free(bytes->data);
    *bytes = (Bytes){0};
}

const uint8_t *reader_take(Reader *reader, size_t size) {
    if (reader->failed || size > reader->rest.size) {
        reader->failed = true;
        return NULL;
    }
    const uint8_t *taken = reader->rest.data;
    if (size)
        reader->rest = (Span){taken + size, reader->rest.size - size};
    return taken;
}

uint64_t reader_varint(Reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const uint8_t *byte = reader_take(reader, 1);
        if (!byte)
            return 0;
        value |= (uint64_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80)
            return value;
    }
    reader->failed = true;
    return 0;
}

Span reader_text(Reader *reader) {
    size_t size = reader_varint(reader);
    const uint8_t *text = reader_take(reader, size);
    return (Span){text, text ? size : 0};
}
