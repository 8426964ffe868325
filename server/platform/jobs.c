#include "base/jobs.h"

#include "base/arena.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

enum { LINGER_NS = 100000 };

typedef struct {
    Jobs *jobs;
    int index;
    uv_thread_t thread;
} Worker;

struct Jobs {
    Worker workers[JOBS_MAX_WORKERS];
    int worker_count;
    uv_mutex_t mutex;
    uv_cond_t started, finished;
    // Under the mutex. A worker joins a round only while it is open, so one that wakes late never
    // holds the caller up.
    atomic_uint_fast64_t round, busy; // may also be watched without it
    bool open, stopping;
    JobsWork work;
    void *context;
    uint32_t count, grain;
    atomic_uint_fast64_t next;
};

static void take_pieces(Jobs *jobs, int worker) {
    for (;;) {
        uint64_t begin = atomic_fetch_add(&jobs->next, jobs->grain), end = begin + jobs->grain;
        if (begin >= jobs->count)
            return;
        jobs->work(jobs->context, (uint32_t)begin, end < jobs->count ? (uint32_t)end : jobs->count,
                   worker);
    }
}

// Lets go of the mutex, and watches for a value to change. The gaps between a tick's phases are
// shorter than it takes to wake a thread, so it is worth a brief wait before sleeping.
static void linger(Jobs *jobs, const atomic_uint_fast64_t *value, uint64_t was) {
    uv_mutex_unlock(&jobs->mutex);
    uint64_t until_ns = uv_hrtime() + LINGER_NS;
    while (atomic_load_explicit(value, memory_order_relaxed) == was && uv_hrtime() < until_ns)
        ;
    uv_mutex_lock(&jobs->mutex);
}

static void serve(void *argument) {
    Worker *worker = argument;
    Jobs *jobs = worker->jobs;
    uint64_t seen = 0, lingered = 0;
    uv_mutex_lock(&jobs->mutex);
    while (!jobs->stopping) {
        if (!jobs->open || jobs->round == seen) {
            uint64_t round = jobs->round;
            if (lingered != round) {
                lingered = round;
                linger(jobs, &jobs->round, round);
                continue;
            }
            uv_cond_wait(&jobs->started, &jobs->mutex);
            continue;
        }
        seen = jobs->round;
        jobs->busy++;
        uv_mutex_unlock(&jobs->mutex);
        take_pieces(jobs, worker->index);
        uv_mutex_lock(&jobs->mutex);
        if (--jobs->busy == 0)
            uv_cond_signal(&jobs->finished);
    }
    uv_mutex_unlock(&jobs->mutex);
}

Jobs *jobs_new(int workers) {
    Jobs *jobs = memory_new(1, sizeof *jobs);
    if (uv_mutex_init(&jobs->mutex) || uv_cond_init(&jobs->started) ||
        uv_cond_init(&jobs->finished))
        abort();
    // Results do not depend on the count, so fewer threads than asked for will do.
    for (jobs->worker_count = 1;
         jobs->worker_count < workers && jobs->worker_count < JOBS_MAX_WORKERS;
         jobs->worker_count++) {
        Worker *worker = &jobs->workers[jobs->worker_count];
        *worker = (Worker){.jobs = jobs, .index = jobs->worker_count};
        if (uv_thread_create(&worker->thread, serve, worker))
            break;
    }
    return jobs;
}

void jobs_free(Jobs *jobs) {
    if (!jobs)
        return;
    uv_mutex_lock(&jobs->mutex);
    jobs->stopping = true;
    uv_cond_broadcast(&jobs->started);
    uv_mutex_unlock(&jobs->mutex);
    for (int i = 1; i < jobs->worker_count; i++)
        uv_thread_join(&jobs->workers[i].thread);
    uv_cond_destroy(&jobs->started);
    uv_cond_destroy(&jobs->finished);
    uv_mutex_destroy(&jobs->mutex);
    free(jobs);
}

int jobs_workers(const Jobs *jobs) {
    return jobs->worker_count;
}

void jobs_for(Jobs *jobs, uint32_t count, uint32_t grain, JobsWork work, void *context) {
    if (jobs->worker_count == 1 || count <= grain) {
        if (count)
            work(context, 0, count, 0);
        return;
    }
    uv_mutex_lock(&jobs->mutex);
    jobs->work = work;
    jobs->context = context;
    jobs->count = count;
    jobs->grain = grain ? grain : 1;
    atomic_store(&jobs->next, 0);
    jobs->round++;
    jobs->open = true;
    uv_cond_broadcast(&jobs->started);
    uv_mutex_unlock(&jobs->mutex);

    take_pieces(jobs, 0);

    uv_mutex_lock(&jobs->mutex);
    jobs->open = false;
    if (jobs->busy)
        linger(jobs, &jobs->busy, jobs->busy);
    while (jobs->busy)
        uv_cond_wait(&jobs->finished, &jobs->mutex);
    uv_mutex_unlock(&jobs->mutex);
}
