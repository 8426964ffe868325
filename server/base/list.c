#include "base/list.h"

#include <string.h>

void *list_grow(Arena *arena, void *items, size_t *capacity, size_t wanted, size_t item_size) {
    // An arena keeps what a list has outgrown or never fills, and most lists there are short.
    size_t first = arena && item_size > 32 ? 2 : 8;
    size_t old = *capacity, doubled = old ? old * 2 : first;
    *capacity = wanted > doubled ? wanted : doubled;
    if (!arena)
        return memory_resize(items, *capacity, item_size);
    void *grown = arena_alloc(arena, *capacity * item_size);
    return items ? memcpy(grown, items, old * item_size) : grown;
}
