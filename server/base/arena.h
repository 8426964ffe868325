// Memory that is freed all at once. Running out of memory aborts, so inputs must be bounded first.
#pragma once

#include "base/error.h"

#include <stdarg.h>
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

// Zero to start. Not thread-safe.
typedef struct {
    ArenaBlock *first, *current;
} Arena;

// Zeroed, and aligned for any type.
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
#define ARENA_NEW(arena, type, count) ((type *)arena_alloc((arena), sizeof(type) * (size_t)(count)))

// The copy is followed by a NUL, so it can be text.
void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_text(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vprintf(Arena *arena, const char *format, va_list args) PRINTF_LIKE(2, 0);

// Forgets the contents but keeps the blocks, so that steady use stops calling malloc. What is far
// beyond the last use is freed, so that one burst does not pin its memory for good.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

// Heap memory that is never NULL; release it with free. memory_new zeroes it.
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
