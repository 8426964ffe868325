// Prefetching: starts loading memory into the cache before it is read.
#pragma once

#include <stddef.h>

static inline void fetch_line(const void *memory) {
    __builtin_prefetch(memory);
    // gcc deletes a call to any function that does nothing but prefetch.
    __asm__ volatile("");
}

static inline void fetch_bytes(const void *memory, size_t size) {
    for (size_t i = 0; i < size; i += 64)
        fetch_line((const char *)memory + i);
    fetch_line((const char *)memory + size - (size > 0));
}
