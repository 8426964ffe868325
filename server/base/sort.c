#include "base/sort.h"

#include <string.h>

enum { FEW = 16 };

// Each goes to the place given by how many come before it. That has no branch to mispredict.
static void rank_sort(Sorted *items, size_t count) {
    Sorted given[FEW];
    uint8_t places[FEW];
    for (size_t i = 0; i < count; i++) {
        given[i] = items[i];
        size_t before = 0;
        for (size_t j = 0; j < i; j++) {
            size_t after = given[j].key > given[i].key;
            places[j] += (uint8_t)after;
            before += 1 - after;
        }
        places[i] = (uint8_t)before;
    }
    for (size_t i = 0; i < count; i++)
        items[places[i]] = given[i];
}

static void sift(Sorted *heap, size_t at, size_t count, Sorted moving) {
    for (size_t child; (child = at * 2 + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1].key > heap[child].key;
        if (heap[child].key <= moving.key)
            break;
        heap[at] = heap[child];
    }
    heap[at] = moving;
}

static void heap_sort(Sorted *items, size_t count) {
    for (size_t i = count / 2; i-- > 0;)
        sift(items, i, count, items[i]);
    while (--count) {
        Sorted last = items[count];
        items[count] = items[0];
        sift(items, 0, count, last);
    }
}

static uint64_t middle_of(uint64_t a, uint64_t b, uint64_t c) {
    uint64_t low = a < b ? a : b, high = a < b ? b : a;
    return c < low ? low : c > high ? high : c;
}

// Returns how many are below the pivot, and now come first.
static size_t partition(Sorted *items, size_t count) {
    uint64_t pivot = middle_of(items[count / 8].key, items[count / 2].key, items[count - 2].key);
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        Sorted moving = items[i];
        items[i] = items[below];
        items[below] = moving;
        below += moving.key < pivot;
    }
    return below;
}

// A run of bad pivots falls back on a heap, so no input takes quadratic time.
static void quick_sort(Sorted *items, size_t count, int splits_left) {
    for (; count > FEW; splits_left--) {
        if (!splits_left) {
            heap_sort(items, count);
            return;
        }
        size_t below = partition(items, count);
        quick_sort(items, below, splits_left - 1);
        items += below;
        count -= below;
    }
    rank_sort(items, count);
}

void sort_by_key(Sorted *items, size_t count) {
    if (count > 1)
        quick_sort(items, count, 48);
}
