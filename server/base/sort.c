#include "base/sort.h"

enum { FEW = 32 };

static void insertion_sort(Sorted *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        Sorted moving = items[i];
        size_t at = i;
        for (; at && items[at - 1].key > moving.key; at--)
            items[at] = items[at - 1];
        items[at] = moving;
    }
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

void sort_by_key(Sorted *items, size_t count) {
    if (count <= FEW) {
        insertion_sort(items, count);
        return;
    }
    for (size_t i = count / 2; i-- > 0;)
        sift(items, i, count, items[i]);
    while (--count) {
        Sorted last = items[count];
        items[count] = items[0];
        sift(items, 0, count, last);
    }
}
