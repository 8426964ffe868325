#include "api/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void tick_clock_start(TickClock *clock, double now_s, double period_s) {
    clock->period_s = period_s;
    clock->due_s = now_s + period_s;
}

bool tick_clock_ticked(TickClock *clock, double now_s) {
    clock->due_s += clock->period_s;
    double behind_s = now_s - clock->due_s;
    if (behind_s <= 0)
        return false;
    clock->overruns++;
    if (behind_s > CLOCK_MOST_BEHIND_S) {
        double lost = ceil((behind_s - CLOCK_MOST_BEHIND_S) / clock->period_s);
        clock->due_s += lost * clock->period_s;
        clock->ticks_lost += (uint64_t)lost;
    }
    return true;
}

double timings_bucket_s(int bucket) {
    return ldexp(0.000125, bucket);
}

void timings_add(Timings *timings, double seconds) {
    int bucket = 0;
    while (bucket < TIMINGS_BUCKETS && seconds > timings_bucket_s(bucket))
        bucket++;
    if (bucket < TIMINGS_BUCKETS)
        timings->buckets[bucket]++;
    timings->total_s += seconds;
    timings->ms[timings->count++ % TIMINGS_KEPT] = (float)(seconds * 1000);
}

static int compare_floats(const void *a, const void *b) {
    float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

TimingsSummary timings_summary(const Timings *timings) {
    size_t count = timings->count < TIMINGS_KEPT ? (size_t)timings->count : TIMINGS_KEPT;
    if (!count)
        return (TimingsSummary){0};
    float sorted[TIMINGS_KEPT];
    memcpy(sorted, timings->ms, sizeof sorted);
    qsort(sorted, count, sizeof *sorted, compare_floats);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += sorted[i];
    return (TimingsSummary){sum / (double)count, sorted[count / 2], sorted[count * 99 / 100],
                            sorted[count - 1]};
}
