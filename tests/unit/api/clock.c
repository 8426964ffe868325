#include "api/clock.h"
#include "tests/unit/unit.h"

#include <math.h>

// Runs ticks that each wake late and take a while, and returns how many were run by `end_s`.
static int run_until(TickClock *clock, double *now_s, double end_s, double late_s, double cost_s) {
    int ticks = 0;
    for (; fmax(*now_s, clock->due_s) < end_s; ticks++) {
        *now_s = (*now_s < clock->due_s ? clock->due_s + late_s : *now_s) + cost_s;
        tick_clock_ticked(clock, *now_s);
    }
    return ticks;
}

TEST(lateness_does_not_add_up) {
    TickClock clock = {0};
    double now_s = 0;
    tick_clock_start(&clock, now_s, 1.0 / 30);
    ck_assert_int_eq(run_until(&clock, &now_s, 3600.01, 0.004, 0.02), 108000);
    ck_assert_uint_eq(clock.overruns, 0);
}

// Windows' timers, where it will not sharpen them.
TEST(the_rate_holds_when_waits_end_on_a_coarse_grid) {
    const double grid_s = 1.0 / 64;
    const int rates[] = {30, 60, 240};
    for (int i = 0; i < 3; i++) {
        TickClock clock = {0};
        tick_clock_start(&clock, 0, 1.0 / rates[i]);
        int ticks = 0;
        for (double now_s = 0; clock.due_s < 600.001; ticks++) {
            now_s = (now_s < clock.due_s ? ceil(clock.due_s / grid_s) * grid_s : now_s) + 0.001;
            tick_clock_ticked(&clock, now_s);
        }
        ck_assert_int_eq(ticks, 600 * rates[i]);
    }
}

TEST(a_short_stall_is_caught_up_and_a_long_one_only_in_part) {
    TickClock clock = {0};
    double now_s = 0.21;
    tick_clock_start(&clock, 0, 0.02);
    ck_assert_int_eq(run_until(&clock, &now_s, 1.01, 0, 0), 50);
    ck_assert_uint_eq(clock.overruns, 9);
    ck_assert_uint_eq(clock.ticks_lost, 0);

    now_s = 61.005;
    int ticks = run_until(&clock, &now_s, 61.006, 0, 0);
    ck_assert_int_eq(ticks, 14);
    ck_assert_uint_eq(clock.ticks_lost + (uint64_t)ticks, 3000);
}

TEST(timings_cover_only_the_latest) {
    static Timings timings;
    ck_assert(timings_summary(&timings).max == 0);
    timings_add(&timings, 9);
    for (int i = 1; i <= TIMINGS_KEPT; i++)
        timings_add(&timings, i / 1000.0);
    TimingsSummary summary = timings_summary(&timings);
    ck_assert(summary.max == 1024 && summary.p50 == 513 && summary.p99 == 1014);
    ck_assert(summary.mean == 512.5);
}
