#include "daemon/limits/input_quota.h"
#include "tests/unit/unit.h"

static uint32_t after_using(InputQuota *quota, uint32_t count, double each_s) {
    quota->used = count;
    quota->applying_s = count * each_s;
    input_quota_renew(quota, 1, false);
    return quota->allowed;
}

TEST(cheap_inputs_earn_more_and_dear_ones_fewer) {
    InputQuota quota = {.allowed = INPUT_QUOTA_FIRST};
    ck_assert_uint_eq(after_using(&quota, 3, 0), 64);
    ck_assert_uint_eq(after_using(&quota, 64, 0), 256);
    ck_assert_uint_eq(after_using(&quota, 256, 1e-6), 1024);
    ck_assert_uint_eq(after_using(&quota, 1024, 1e-6), INPUT_QUOTA_MOST);
    ck_assert_uint_eq(after_using(&quota, 100, 0.125), 8);
    ck_assert_uint_eq(after_using(&quota, 8, 0.125), 8);
    ck_assert_uint_eq(after_using(&quota, 8, 50), 1);
    ck_assert_uint_eq(after_using(&quota, 1, 1e-6), 4);
}

TEST(while_the_ticks_are_late_a_dear_input_is_paid_for_by_waiting) {
    InputQuota quota = {.allowed = INPUT_QUOTA_MOST};
    input_quota_renew(&quota, 1, true);
    ck_assert_uint_eq(quota.allowed, INPUT_QUOTA_MOST_WHILE_LATE);
    quota = (InputQuota){.allowed = 1, .used = 1, .applying_s = 3.5};
    int waits = -1;
    for (; input_quota_is_spent(&quota); waits++)
        input_quota_renew(&quota, 1, true);
    ck_assert_int_eq(waits, 3);
    quota = (InputQuota){.allowed = 1, .used = 1, .applying_s = 3.5};
    input_quota_renew(&quota, 1, false);
    ck_assert(!input_quota_is_spent(&quota));
}

TEST(events_past_the_budget_are_always_paid_for_by_waiting) {
    InputQuota quota = {
        .allowed = INPUT_QUOTA_FIRST, .used = 40, .applying_s = 9, .telling_s = 3.5};
    int waits = -1;
    for (quota.held = true; input_quota_is_spent(&quota); waits++)
        input_quota_renew(&quota, 1, false);
    ck_assert_int_eq(waits, 3);
    quota = (InputQuota){.allowed = 1, .used = 1, .telling_s = 1e6};
    input_quota_renew(&quota, 1, false);
    ck_assert_double_eq(quota.debt_s, 150);
}
