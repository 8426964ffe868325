// Memory that grows and is kept, so that a warm client does not allocate.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Zero to start.
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

// Each is false if memory has run out. Reserving makes room for `more` bytes after `size`.
bool menace_buffer_reserve(Buffer *buffer, size_t more);
bool menace_buffer_append(Buffer *buffer, const void *bytes, size_t size);
void menace_buffer_remove(Buffer *buffer, size_t at, size_t size);
void menace_buffer_free(Buffer *buffer);
