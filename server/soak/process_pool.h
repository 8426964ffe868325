// Runs a process for each of many jobs, a few at a time and each with a time limit.
#pragma once

#include "base/arena.h"
#include "base/bytes.h"

typedef struct {
    int64_t status;
    int signal; // that ended it, or 0
    bool timed_out;
    double seconds;
    Span out, err; // what it printed; the second is followed by a NUL
} ProcessPoolOutcome;

typedef struct {
    size_t jobs, at_once;
    double timeout_s;
    void *context;
    // The arguments for this same program, ended by NULL, of which the first is filled in here.
    char **(*command)(void *context, size_t job, Arena *arena);
    // False starts no more jobs.
    bool (*done)(void *context, size_t job, const ProcessPoolOutcome *outcome);
} ProcessPoolOptions;

// False if a process could not be started, or on SIGINT or SIGTERM, which ends those running.
bool process_pool_run(const ProcessPoolOptions *options, Error *error);
// Whether a signal has ended any pool of this process.
bool process_pool_was_stopped(void);
