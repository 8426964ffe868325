#include "base/list.h"

#include <string.h>

void *list_grow(Arena *arena, void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (items && wanted <= *capacity)
        return items;
    size_t old = *capacity, doubled = old ? old * 2 : 8;
    *capacity = wanted > doubled ? wanted : doubled;
    if (!arena)
        return memory_resize(items, *capacity, item_size);
    void *grown = arena_alloc(arena, *capacity * item_size);
    return items ? memcpy(grown, items, old * item_size) : grown;
}
