#include "buffer.h"

#include <stdlib.h>
#include <string.h>

bool menace_buffer_reserve(Buffer *buffer, size_t more) {
    if (more <= buffer->capacity - buffer->size)
        return true;
    if (more > SIZE_MAX / 4 - buffer->size)
        return false;
    size_t capacity = buffer->size + more + buffer->capacity;
    uint8_t *data = realloc(buffer->data, capacity);
    if (!data)
        return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

bool menace_buffer_append(Buffer *buffer, const void *bytes, size_t size) {
    if (!menace_buffer_reserve(buffer, size))
        return false;
    if (size)
        memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    return true;
}

void menace_buffer_remove(Buffer *buffer, size_t at, size_t size) {
    if (size)
        memmove(buffer->data + at, buffer->data + at + size, buffer->size - at - size);
    buffer->size -= size;
}

void menace_buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
