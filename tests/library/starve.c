// Fails each allocation in turn while a world opens and runs.
#include "tests/library/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool refused;
static long refuse_at;

// False if the world ended on the way.
static bool play(MenaceLocal *local, const MenaceLocalOptions *options) {
    static uint8_t log[1 << 20];
    return (options->ticking == MENACE_TICK_ON_STEP || host_call(local, "pause", "\x80", NULL)) &&
           host_call(local, "hello", "\x80", NULL) &&
           host_call(local, "subscribe",
                     "\x81\xa6topics\x94\xa5poses\xa8percepts\xa6"
                     "events\xa9"
                     "decisions",
                     NULL) &&
           host_call(local, "spawn",
                     "\x82\xa4kind\xa6player\xa2"
                     "at\x92\x02\x02",
                     NULL) &&
           host_step(local, 20, NULL) && host_call(local, "why", "\x81\xa2id\x01", NULL) &&
           host_call(local, "save", "\x80", NULL) && menace_local_log(local, log, sizeof log);
}

// Returns how many allocations the open made.
static long open_and_play(const char *world, const MenaceLocalOptions *options) {
    Ledger *ledger = options->context;
    char error[512] = "";
    MenaceLocal *local = menace_local_open(world, options, error, sizeof error);
    long opening = ledger->asked;
    bool lasted = local && play(local, options);
    if (local && !lasted) {
        // It stays ended, whatever it is asked.
        EXPECT(!host_step(local, 1, NULL));
        snprintf(error, sizeof error, "%s", menace_local_error(local));
    }
    menace_local_close(local);
    EXPECT(refused ? !lasted && strstr(error, "ran out of memory") : lasted);
    EXPECT(!ledger->held_blocks && !ledger->held_bytes);
    return opening;
}

// A copy of the process fails each one, so that no run has to start from the beginning.
static bool refuse_in_a_child(long number) {
    if (refused)
        return false;
    pid_t child = fork();
    if (!child)
        return refused = true;
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child || status) {
        fprintf(stderr, "after allocation %ld was refused\n", number);
        _Exit(1);
    }
    return false;
}

static bool refuse_one(long number) {
    return number == refuse_at && (refused = true);
}

// Threads do not survive a fork, so each run starts afresh, and only the ticks' allocations fail.
static void starve_threads(const char *world) {
    long failures = 0;
    for (int lent = 0; lent < 2; lent++) {
        refuse_at = 0;
        do {
            Ledger ledger = {.refuses = refuse_one};
            MenaceLocalOptions options = host_options(&ledger);
            options.threads = 3;
            options.ticking = lent ? MENACE_TICK_ON_STEP : MENACE_TICK_ON_THREAD;
            options.run_tasks = lent ? host_run_tasks : NULL;
            bool first = !refuse_at;
            refused = false;
            long opening = open_and_play(world, &options);
            failures += refused;
            refuse_at = first     ? opening + 1
                        : refused ? refuse_at + 1 + (refuse_at - opening) / 8
                                  : 0;
        } while (refuse_at);
    }
    printf("%ld allocations were refused\n", failures);
}

void host_starve(const char *world, bool threads) {
    if (threads) {
        starve_threads(world);
        return;
    }
    Ledger ledger = {.refuses = refuse_in_a_child};
    MenaceLocalOptions options = host_options(&ledger);
    open_and_play(world, &options);
    if (refused)
        _Exit(0);
    printf("%ld allocations were refused\n", (long)ledger.asked);
}
