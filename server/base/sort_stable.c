#include "base/assert.h"
#include "base/sort.h"

enum { FEW = 16 };

typedef struct {
    unsigned char *items;
    size_t size;
    SortBefore *before;
    const void *context;
} Sort;

static unsigned char *item_at(const Sort *sort, size_t index) {
    return sort->items + index * sort->size;
}

static bool comes_before(const Sort *sort, size_t a, size_t b) {
    return sort->before(item_at(sort, a), item_at(sort, b), sort->context);
}

size_t sort_insert(void *items, size_t count, size_t most, size_t size, const void *item,
                   SortBefore *before, const void *context) {
    ASSERT(count <= most && size <= SORT_MAX_ITEM_BYTES);
    unsigned char *bytes = items, copy[SORT_MAX_ITEM_BYTES]; // `item` may lie just after the others
    size_t at = count;
    while (at > 0 && before(item, bytes + (at - 1) * size, context))
        at--;
    if (at == most)
        return count;
    count += count < most;
    memcpy(copy, item, size);
    memmove(bytes + (at + 1) * size, bytes + at * size, (count - 1 - at) * size);
    memcpy(bytes + at * size, copy, size);
    return count;
}

static void reverse(const Sort *sort, size_t first, size_t end) {
    unsigned char copy[SORT_MAX_ITEM_BYTES];
    for (; first + 1 < end; first++, end--) {
        memcpy(copy, item_at(sort, first), sort->size);
        memcpy(item_at(sort, first), item_at(sort, end - 1), sort->size);
        memcpy(item_at(sort, end - 1), copy, sort->size);
    }
}

// Where the item at `pivot`, which is in the other run, belongs in the run from `first` to `end`.
static size_t place_of(const Sort *sort, size_t pivot, size_t first, size_t end) {
    bool from_earlier_run = pivot < first;
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (from_earlier_run ? comes_before(sort, middle, pivot)
                             : !comes_before(sort, pivot, middle))
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

// Merges two adjacent runs with no buffer. Both are cut at the longer one's middle value, and the
// two inner pieces change places by three reversals, which leaves two smaller merges.
static void merge(const Sort *sort, size_t first, size_t middle, size_t end) {
    if (first == middle || middle == end || !comes_before(sort, middle, middle - 1))
        return;
    size_t left = first + (middle - first) / 2, right = middle + (end - middle) / 2;
    if (middle - first >= end - middle)
        right = place_of(sort, left, middle, end);
    else
        left = place_of(sort, right, first, middle);
    reverse(sort, left, middle);
    reverse(sort, middle, right);
    reverse(sort, left, right);
    size_t joint = left + (right - middle);
    merge(sort, first, left, joint);
    merge(sort, joint, right, end);
}

static void sort_range(const Sort *sort, size_t first, size_t end) {
    size_t count = end - first;
    if (count <= FEW) {
        for (size_t i = 1; i < count; i++)
            sort_insert(item_at(sort, first), i, count, sort->size, item_at(sort, first + i),
                        sort->before, sort->context);
        return;
    }
    sort_range(sort, first, first + count / 2);
    sort_range(sort, first + count / 2, end);
    merge(sort, first, first + count / 2, end);
}

void sort_stable(void *items, size_t count, size_t size, SortBefore *before, const void *context) {
    sort_range(&(Sort){items, size, before, context}, 0, count);
}
