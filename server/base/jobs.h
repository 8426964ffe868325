// Workers that share out a range of indices. Which worker gets which index varies, so
// work must write only its own rows, or its worker's scratch.
#pragma once

#include <stdint.h>

enum { JOBS_MAX_WORKERS = 64 };

typedef struct Jobs Jobs;
typedef void (*JobsWork)(void *context, uint32_t begin, uint32_t end, int worker);

// A pool, as base/services.h makes one. NULL is a pool too: the calling thread alone.
struct Jobs {
    int workers;
    void (*share)(Jobs *jobs, uint32_t count, uint32_t grain, JobsWork work, void *context);
    void (*release)(Jobs *jobs);
};

// `workers` counts the calling thread, which is worker 0. Results never depend on how many there
// are, so the pool may have fewer.
Jobs *jobs_new(int workers);
void jobs_free(Jobs *jobs);
int jobs_workers(const Jobs *jobs);
// Covers [0, count) in pieces of about `grain`, and returns when all are done.
void jobs_for(Jobs *jobs, uint32_t count, uint32_t grain, JobsWork work, void *context);
