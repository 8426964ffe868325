#include "daemon/limits/input_quota.h"
#include "tests/unit/unit.h"

static uint32_t after_using(Ration *ration, uint32_t count, double each_s) {
    ration->used = count;
    ration->applying_s = count * each_s;
    ration_renew(ration, 1, false);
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

TEST(while_the_ticks_are_late_a_dear_input_is_paid_for_by_waiting) {
    Ration ration = {.allowed = RATION_MOST};
    ration_renew(&ration, 1, true);
    ck_assert_uint_eq(ration.allowed, RATION_MOST_WHILE_LATE);
    ration = (Ration){.allowed = 1, .used = 1, .applying_s = 3.5};
    int waits = -1;
    for (; ration_is_spent(&ration); waits++)
        ration_renew(&ration, 1, true);
    ck_assert_int_eq(waits, 3);
    ration = (Ration){.allowed = 1, .used = 1, .applying_s = 3.5};
    ration_renew(&ration, 1, false);
    ck_assert(!ration_is_spent(&ration));
}

TEST(events_past_the_budget_are_always_paid_for_by_waiting) {
    Ration ration = {.allowed = RATION_FIRST, .used = 40, .applying_s = 9, .telling_s = 3.5};
    int waits = -1;
    for (ration.held = true; ration_is_spent(&ration); waits++)
        ration_renew(&ration, 1, false);
    ck_assert_int_eq(waits, 3);
    ration = (Ration){.allowed = 1, .used = 1, .telling_s = 1e6};
    ration_renew(&ration, 1, false);
    ck_assert_double_eq(ration.debt_s, 150);
}
