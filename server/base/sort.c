#include "base/sort.h"

#include "base/lanes.h"

enum { FEW = 32 };

// A rank sort: an item's index is the count of items before it. No branch can be mispredicted.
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

#ifdef LANES
typedef int64_t Keys __attribute__((vector_size(4 * LANES), aligned(8), may_alias));
enum { KEYS = LANES / 2, BLOCK = 4 * KEYS };

// The same, counting for a block of keys at a time. False, with nothing changed, if two are equal.
LANES_CODE static bool rank_sort_in_lanes(Sorted *items, size_t count) {
    const uint64_t sign = (uint64_t)1 << 63; // lanes compare as signed
    uint64_t given[FEW];
    int64_t keys[FEW], places[FEW];
    for (size_t j = 0; j < BLOCK; j += KEYS)
        *(Keys *)(keys + (count - 1) / BLOCK * BLOCK + j) = (Keys){0};
    for (size_t i = 0; i < count; i++) {
        given[i] = items[i].item;
        keys[i] = (int64_t)(items[i].key ^ sign);
    }
    for (size_t i = 0; i < count; i += BLOCK) {
        const Keys *own = (const Keys *)(keys + i);
        Keys a = {0}, b = {0}, c = {0}, d = {0}, *before = (Keys *)(places + i);
        for (size_t j = 0; j < count; j++) {
            a -= own[0] > keys[j];
            b -= own[1] > keys[j];
            c -= own[2] > keys[j];
            d -= own[3] > keys[j];
        }
        before[0] = a;
        before[1] = b;
        before[2] = c;
        before[3] = d;
    }
    size_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (size_t)places[i];
    if (sum != count * (count - 1) / 2)
        return false;
    for (size_t i = 0; i < count; i++)
        items[places[i]] = (Sorted){(uint64_t)keys[i] ^ sign, given[i]};
    return true;
}
#endif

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
#ifdef LANES
    if (count > 4 && lanes_usable() && rank_sort_in_lanes(items, count))
        return;
#endif
    rank_sort(items, count);
}

void sort_by_key(Sorted *items, size_t count) {
    if (count > 1)
        quick_sort(items, count, 48);
}
