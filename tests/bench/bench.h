// Benchmarks. BENCH(name) { ... } registers itself, measures, and prints rows.
#pragma once

#include "base/error.h"

void bench_register(const char *name, void (*run)(void));

#define BENCH(name) \
    static void name(void); \
    __attribute__((constructor)) static void name##_register(void) { \
        bench_register(#name, name); \
    } \
    static void name(void)

// Seconds of CPU time on this thread, which other load disturbs least; and on the wall clock.
double bench_cpu_s(void);
double bench_wall_s(void);
// Sorts the samples, and returns the one that `share` of them lie below: 0.5 is the median.
double bench_quantile(double *samples, size_t count, double share);

// A measurement beside its target, with whether that was met. `detail` says what it came from.
void bench_at_most(const char *what, double value, double target, const char *detail, ...)
    PRINTF_LIKE(4, 5);
void bench_at_least(const char *what, double value, double target, const char *detail, ...)
    PRINTF_LIKE(4, 5);
// A measurement that has no target.
void bench_note(const char *what, double value, const char *detail, ...) PRINTF_LIKE(3, 4);
// The path of a file in ../shared/data; or NULL, having said that this row is skipped.
const char *bench_shared_file(const char *name);
