// What a world costs the game's own thread, in CPU time, at 60 frames a second.
#include "tests/library/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FRAMES_PER_S = 60, FRAMES = 20 * FRAMES_PER_S };

static double ms_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The game reports its player, and takes all that has come.
static void play_frame(MenaceLocal *local, int frame) {
    static uint8_t bytes[1 << 16];
    uint8_t report[] = "\x93\x02\xa5poses\x91\x81\xa6"
                       "agents\x91\x83\xa4name\xa3"
                       "ada\xa2"
                       "at\x92\x23\x19\xa6"
                       "facing?";
    report[sizeof report - 2] = (uint8_t)(frame % 128);
    menace_local_send(local, report, sizeof report - 1);
    while (menace_local_receive(local, bytes, sizeof bytes))
        ;
}

void host_cost(const char *world, int32_t ticking) {
    static double costs_ms[FRAMES];
    static uint8_t log[1 << 22];
    Ledger ledger = {0};
    MenaceLocalOptions options = host_options(&ledger);
    options.ticking = ticking;
    double start_ms = ms_on(CLOCK_THREAD_CPUTIME_ID), sum_ms = 0;
    MenaceLocal *local = menace_local_open(world, &options, NULL, 0);
    double open_ms = ms_on(CLOCK_THREAD_CPUTIME_ID) - start_ms;
    EXPECT(local && host_call(local, "subscribe",
                              "\x81\xa6topics\x93\xa5poses\xa6"
                              "events\xa9"
                              "decisions",
                              NULL));
    double first_ms = ms_on(CLOCK_MONOTONIC);
    for (int frame = 0; frame < FRAMES; frame++) {
        double wait_ms = first_ms + frame * 1e3 / FRAMES_PER_S - ms_on(CLOCK_MONOTONIC);
        nanosleep(&(struct timespec){.tv_nsec = wait_ms > 0 ? (long)(wait_ms * 1e6) : 0}, NULL);
        start_ms = ms_on(CLOCK_THREAD_CPUTIME_ID);
        play_frame(local, frame);
        sum_ms += costs_ms[frame] = ms_on(CLOCK_THREAD_CPUTIME_ID) - start_ms;
    }
    qsort(costs_ms, FRAMES, sizeof *costs_ms, by_value);
    printf("{\"open_ms\": %.1f, \"mean_ms\": %.3f, \"p99_ms\": %.3f, \"max_ms\": %.3f, "
           "\"memory_kib\": %ld, ",
           open_ms, sum_ms / FRAMES, costs_ms[FRAMES * 99 / 100], costs_ms[FRAMES - 1],
           ledger.held_bytes >> 10);
    printf("\"log_kib\": %zu}\n", menace_local_log(local, log, sizeof log) >> 10);
    EXPECT(!menace_local_error(local));
    menace_local_close(local);
}
