#include "daemon/limits/quota.h"

#include "daemon/pace.h"
#include "tests/unit/unit.h"

TEST(a_quota_allows_a_quarter_of_a_second_at_once) {
    Quota quota = {{.calls_per_s = 64, .event_bytes_per_s = 1000}};
    int calls = 0;
    for (; !quota_is_spent(&quota, 10); calls++)
        quota_charge_call(&quota, 10);
    ck_assert_int_eq(calls, 17);
    ck_assert(!quota_is_spent(&quota, 10.02));
    quota_charge_events(&quota, 3000, 20);
    ck_assert(quota_is_spent(&quota, 22.5));
    quota_charge_events(&quota, -2000, 20);
    ck_assert(quota_is_spent(&quota, 20.5) && !quota_is_spent(&quota, 21));
}

static bool is_news(Pace *pace, uint64_t ticks) {
    pace->ticks = ticks;
    return pace_measure(pace, pace->since_s + 1, 0.01);
}

TEST(pace_is_told_when_it_falls_changes_or_recovers) {
    Pace pace = pace_start(0);
    ck_assert(!pace_measure(&pace, 0.5, 0.01));
    ck_assert(!is_news(&pace, 95));
    ck_assert(is_news(&pace, 50));
    ck_assert_double_eq_tol(pace.told, 0.5, 1e-9);
    ck_assert(!is_news(&pace, 55));
    ck_assert(is_news(&pace, 30));
    ck_assert(is_news(&pace, 100));
    ck_assert_double_eq(pace.told, 1);
}
