// Sorting in place. These never allocate, so a tick may use them, and give the same order on every
// system. qsort promises neither.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Whether `a` must come strictly before `b`. Both point at items.
typedef bool SortBefore(const void *a, const void *b, const void *context);

enum { SORT_MAX_ITEM_BYTES = 256 };

// Items that tie keep their order. Quick for a few items, and O(n log² n) for many.
void sort_stable(void *items, size_t count, size_t size, SortBefore *before, const void *context);
// NOLINTBEGIN(bugprone-sizeof-expression): the items may well be pointers.
#define SORT(items, count, before, context) \
    sort_stable(items, count, sizeof *(items), before, context)
// NOLINTEND(bugprone-sizeof-expression)

// Puts a copy of `item` into sorted items, after any that tie with it, and returns the new count.
// If there are `most` already, the last makes way or the item is left out: this keeps the best few.
size_t sort_insert(void *items, size_t count, size_t most, size_t size, const void *item,
                   SortBefore *before, const void *context);
#define SORT_INSERT(items, count, most, item, before, context) \
    sort_insert(items, count, most, sizeof *(items), item, before, context)

typedef struct {
    uint64_t key; // unique, or else the order of those that tie is fixed but not stable
    uint64_t item;
} Sorted;

// Lowest key first. The fastest of these sorts, at any count.
void sort_by_key(Sorted *items, size_t count);

// A key that puts the lowest value first, and among equal values the lowest `tie`. Negate the value
// for highest first. It must not be NaN.
static inline uint64_t sort_float_key(float value, uint32_t tie) {
    uint32_t bits;
    value += 0.0f; // turns -0 into 0
    memcpy(&bits, &value, sizeof bits);
    // A float's bits rise with its size, so those of a negative one are turned round.
    bits = bits >> 31 ? ~bits : bits | 0x80000000u;
    return (uint64_t)bits << 32 | tie;
}
