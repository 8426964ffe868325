// When ticks are due. Deadlines are absolute, so lateness never adds up; after a stall the clock
// catches up by a bounded amount, and lets the rest go. Times are seconds on any steady clock.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define CLOCK_MOST_BEHIND_S 0.25

typedef struct {
    double due_s; // of the next tick
    double period_s;
    uint64_t overruns, ticks_lost;
} TickClock;

// The next tick is due one period from now.
void tick_clock_start(TickClock *clock, double now_s, double period_s);
// Call it when the tick that was due has ended. True if it overran: the next is due already.
bool tick_clock_ticked(TickClock *clock, double now_s);

enum { TIMINGS_KEPT = 1024, TIMINGS_BUCKETS = 13 };

// The latest durations, and a histogram of them all. Zero to start.
typedef struct {
    float ms[TIMINGS_KEPT];
    uint64_t count;
    double total_s;
    uint64_t buckets[TIMINGS_BUCKETS];
} Timings;

typedef struct {
    double mean, p50, p99, max;
} TimingsSummary;

// The longest duration that a bucket counts.
double timings_bucket_s(int bucket);
void timings_add(Timings *timings, double seconds);
TimingsSummary timings_summary(const Timings *timings);
