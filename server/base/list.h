// Growable arrays, on the heap or in an arena. Zero to start. Growth moves the items.
#pragma once

#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>

#define LIST(type) \
    struct { \
        type *items; \
        size_t count, capacity; \
    }
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Makes room for `wanted` items. With a NULL arena the items are on the heap.
void *list_grow(Arena *arena, void *items, size_t *capacity, size_t wanted, size_t item_size)
    __attribute__((returns_nonnull));

static inline void *list_reserve(Arena *arena, void *items, size_t *capacity, size_t wanted,
                                 size_t item_size) {
    return items && wanted <= *capacity ? items
                                        : list_grow(arena, items, capacity, wanted, item_size);
}

// NOLINTBEGIN(bugprone-sizeof-expression): the items may well be pointers.
#define LIST_RESERVE_IN(arena, list, wanted) \
    ((list).items = \
         list_reserve((arena), (list).items, &(list).capacity, (wanted), sizeof(*(list).items)))
// NOLINTEND(bugprone-sizeof-expression)
#define LIST_RESERVE(list, wanted) LIST_RESERVE_IN(NULL, list, wanted)
// The value must not read or change the list itself.
#define LIST_PUSH_IN(arena, list, ...) \
    (LIST_RESERVE_IN(arena, list, (list).count + 1), (list).items[(list).count++] = (__VA_ARGS__))
#define LIST_PUSH(list, ...) LIST_PUSH_IN(NULL, list, __VA_ARGS__)
#define LIST_FREE(list) \
    (free((list).items), (list).items = NULL, (list).count = (list).capacity = 0)
