#include "net/ration.h"
#include "tests/unit/unit.h"

static uint32_t after_using(Ration *ration, uint32_t count, double each_s) {
    ration->used = count;
    ration->cost_s = count * each_s;
    ration_renew(ration, 1);
    return ration->allowed;
}

TEST(cheap_inputs_earn_more_and_dear_ones_fewer) {
    Ration ration = {.allowed = RATION_FIRST};
    ck_assert_uint_eq(after_using(&ration, 3, 0), 64);
    ck_assert_uint_eq(after_using(&ration, 64, 0), 256);
    ck_assert_uint_eq(after_using(&ration, 256, 1e-6), 1024);
    ck_assert_uint_eq(after_using(&ration, 1024, 1e-6), RATION_MOST);
    ck_assert_uint_eq(after_using(&ration, 100, 0.125), 8);
    ck_assert_uint_eq(after_using(&ration, 8, 0.125), 8);
    ck_assert_uint_eq(after_using(&ration, 8, 50), 1);
    ck_assert_uint_eq(after_using(&ration, 1, 1e-6), 4);
}
