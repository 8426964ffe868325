// The open list of an A* search: a binary heap of the caller's node numbers. Of equal estimates the
// latest comes first, so the order never depends on how nodes are numbered.
#pragma once

#include "base/list.h"
#include "base/sort.h"

// Zero to start.
typedef struct {
    LIST(Sorted) heap;
    uint32_t added;
} Frontier;

static inline void frontier_clear(Frontier *frontier) {
    frontier->heap.count = frontier->added = 0;
}

static inline void frontier_add(Frontier *frontier, float estimate, uint32_t node) {
    if (frontier->heap.count == frontier->heap.capacity)
        LIST_RESERVE(frontier->heap, frontier->heap.count + 1);
    Sorted *heap = frontier->heap.items;
    Sorted entry = {sort_float_key(estimate, ~frontier->added++), node};
    size_t at = frontier->heap.count++;
    for (; at > 0 && entry.key < heap[(at - 1) / 2].key; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

// It must not be empty.
static inline uint32_t frontier_take(Frontier *frontier) {
    Sorted *heap = frontier->heap.items;
    uint32_t best = (uint32_t)heap[0].item;
    size_t count = --frontier->heap.count, at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].key < heap[child].key;
        if (heap[count].key <= heap[child].key)
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return best;
}
