// Intervals and tests, against the values in published tables.
#include "soak/statistics.h"
#include "tests/unit/unit.h"

static Sample sample_of(const double *values, int count) {
    Sample sample = {0};
    for (int i = 0; i < count; i++)
        sample_add(&sample, values[i]);
    return sample;
}

TEST(statistics_give_students_interval) {
    static const double quantiles[][2] = {{2, 12.706}, {5, 2.776}, {31, 2.042}, {1001, 1.962}};
    for (int i = 0; i < 4; i++) {
        double count = quantiles[i][0];
        Sample sample = {count, 0, count * (count - 1)}; // its mean's standard error is 1
        ck_assert_double_eq_tol(sample_interval(&sample, false).high, quantiles[i][1], 1e-3);
    }
}

TEST(statistics_give_wilsons_interval) {
    ck_assert_double_eq_tol(wilson_interval(60, 100).low, 0.5020, 1e-4);
    ck_assert_double_eq_tol(wilson_interval(60, 100).high, 0.6906, 1e-4);
    ck_assert_double_eq_tol(wilson_interval(0, 20).high, 0.1611, 1e-4);
}

// The hours of sleep that two drugs gave ten patients, from Student's paper of 1908.
TEST(statistics_test_paired_and_unpaired_means) {
    static const double a[] = {0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2},
                        b[] = {1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4};
    Sample first = sample_of(a, 10), second = sample_of(b, 10), differences = {0};
    for (int i = 0; i < 10; i++)
        sample_add(&differences, b[i] - a[i]);
    ck_assert_double_eq_tol(paired_p(&differences), 0.002833, 1e-6);
    ck_assert_double_eq_tol(welch_p(&first, &second), 0.07939, 1e-5);
}

TEST(statistics_test_shares_exactly) {
    ck_assert_double_eq_tol(sign_p(9, 1), 22.0 / 1024, 1e-9);
    ck_assert_double_eq_tol(sign_p(0, 0), 1, 1e-9);
    ck_assert_double_eq_tol(fisher_p(4, 4, 0, 4), 2.0 / 70, 1e-9);
    ck_assert_double_eq_tol(fisher_p(3, 4, 1, 4), 34.0 / 70, 1e-9);
}
