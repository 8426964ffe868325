#include "base/random.h"
#include "base/sort.h"
#include "tests/unit/unit.h"

static bool lower_key(const void *a, const void *b, const void *context) {
    (void)context;
    return ((const Sorted *)a)->key < ((const Sorted *)b)->key;
}

TEST(a_stable_sort_keeps_the_order_of_ties) {
    Random random = 3;
    for (size_t count = 0; count < 300; count += 1 + count / 8) {
        Sorted items[300], expected[300];
        for (size_t i = 0; i < count; i++) {
            items[i] = (Sorted){random_next(&random) % (1 + count / 3), i};
            expected[i] = (Sorted){items[i].key << 32 | i, i};
        }
        SORT(items, count, lower_key, NULL);
        sort_by_key(expected, count);
        for (size_t i = 0; i < count; i++)
            ck_assert_uint_eq(items[i].item, expected[i].item);
    }
}

TEST(a_bounded_insert_keeps_the_best_few) {
    const uint64_t keys[] = {5, 2, 9, 2, 7, 1, 2};
    Sorted best[3];
    size_t count = 0;
    for (size_t i = 0; i < 7; i++)
        count = SORT_INSERT(best, count, 3, (&(Sorted){keys[i], i}), lower_key, NULL);
    ck_assert(count == 3 && best[0].item == 5 && best[1].item == 1 && best[2].item == 3);
}

TEST(float_keys_rise_with_their_values) {
    const float values[] = {-1e30f, -2, -1e-30f, 0, 1e-30f, 3, 1e30f};
    for (size_t i = 1; i < 7; i++)
        ck_assert(sort_float_key(values[i - 1], 9) < sort_float_key(values[i], 0));
    ck_assert(sort_float_key(0.0f, 1) < sort_float_key(-0.0f, 2));
}
