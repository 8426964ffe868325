#include "base/arena.h"

#include "base/services.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef __has_feature
#define __has_feature(name) 0
#endif

// AddressSanitizer is told which bytes are in use, so that it sees an overrun into the next
// allocation, and a use after a reset.
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
enum { GAP_BYTES = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
enum { GAP_BYTES = 0 };
#endif

enum { FIRST_BLOCK_BYTES = 4 << 10, LARGEST_BLOCK_BYTES = 1 << 20, SPARE_BYTES = 8 << 20 };

struct ArenaBlock {
    ArenaBlock *next;
    size_t used, size;
    alignas(max_align_t) unsigned char data[];
};

static void *checked(void *memory) {
    if (!memory) {
        if (services_current()->out_of_memory)
            services_current()->out_of_memory();
        abort();
    }
    return memory;
}

void *memory_new(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *memory_resize(void *memory, size_t count, size_t size) {
    if (size && count > SIZE_MAX / size)
        return checked(NULL);
    return checked(realloc(memory, count && size ? count * size : 1));
}

static __attribute__((noinline)) ArenaBlock *block_with_room(Arena *arena, size_t size) {
    ArenaBlock *last = NULL;
    for (ArenaBlock *block = arena->current; block; last = block, block = block->next)
        if (block->size - block->used >= size)
            return block;
    size_t room = last ? last->size * 2 : FIRST_BLOCK_BYTES;
    room = room < LARGEST_BLOCK_BYTES ? room : LARGEST_BLOCK_BYTES;
    room = room > size ? room : size;
    ArenaBlock *block = memory_resize(NULL, 1, sizeof *block + room);
    *block = (ArenaBlock){.size = room};
    ASAN_POISON_MEMORY_REGION(block->data, room);
    *(last ? &last->next : &arena->first) = block;
    return block;
}

void *arena_alloc(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 2)
        return checked(NULL);
    size_t taken = (size + GAP_BYTES + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    ArenaBlock *block = arena->current;
    if (!block || block->size - block->used < taken)
        block = arena->current = block_with_room(arena, taken);
    void *memory = block->data + block->used;
    block->used += taken;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memset(memory, 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_alloc(arena, size + 1);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_text(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text));
}

char *arena_vprintf(Arena *arena, const char *format, va_list args) {
    char first[256];
    va_list again;
    va_copy(again, args);
    int length = vsnprintf(first, sizeof first, format, args);
    size_t size = length > 0 ? (size_t)length : 0;
    char *text = arena_alloc(arena, size + 1);
    if (size < sizeof first)
        memcpy(text, first, size);
    else
        vsnprintf(text, size + 1, format, again);
    va_end(again);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = arena_vprintf(arena, format, args);
    va_end(args);
    return text;
}

static void free_blocks(ArenaBlock *block) {
    while (block) {
        ArenaBlock *next = block->next;
        // In a game, the block goes to an allocator that ASan does not know.
        ASAN_UNPOISON_MEMORY_REGION(block->data, block->size);
        free(block);
        block = next;
    }
}

void arena_reset(Arena *arena) {
    size_t allowance = SPARE_BYTES;
    for (ArenaBlock *block = arena->first; block; block = block->next)
        allowance += 2 * block->used;
    for (ArenaBlock *block = arena->first; block; block = block->next) {
        ASAN_POISON_MEMORY_REGION(block->data, block->used);
        block->used = 0;
        allowance -= block->size < allowance ? block->size : allowance;
        if (!allowance) {
            free_blocks(block->next);
            block->next = NULL;
        }
    }
    arena->current = arena->first;
}

void arena_free(Arena *arena) {
    // The arena may itself live in one of its blocks.
    ArenaBlock *block = arena->first;
    *arena = (Arena){0};
    free_blocks(block);
}
