#include "platform/thread_pool.h"

#include "base/arena.h"
#include "platform/thread.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { LINGER_NS = 100000 };

typedef struct Pool Pool;

typedef struct {
    Pool *pool;
    int index;
    pthread_t thread;
} Worker;

struct Pool {
    Jobs jobs;
    Worker workers[JOBS_MAX_WORKERS];
    pthread_mutex_t mutex;
    pthread_cond_t started, finished;
    // Under the mutex. A worker joins a round only while it is open, so one that wakes late never
    // holds the caller up.
    atomic_uint_fast64_t round, busy; // may also be watched without it
    bool open, stopping;
    JobsWork work;
    void *context;
    uint32_t count, grain;
    atomic_uint_fast64_t next;
};

static void take_pieces(Pool *pool, int worker) {
    for (;;) {
        uint64_t begin = atomic_fetch_add(&pool->next, pool->grain), end = begin + pool->grain;
        if (begin >= pool->count)
            return;
        pool->work(pool->context, (uint32_t)begin, end < pool->count ? (uint32_t)end : pool->count,
                   worker);
    }
}

// Lets go of the mutex, and watches for a value to change. The gaps between a tick's phases are
// shorter than it takes to wake a thread, so it is worth a brief wait before sleeping.
static void linger(Pool *pool, const atomic_uint_fast64_t *value, uint64_t was) {
    pthread_mutex_unlock(&pool->mutex);
    uint64_t until_ns = thread_now_ns() + LINGER_NS;
    while (atomic_load_explicit(value, memory_order_relaxed) == was && thread_now_ns() < until_ns)
        ;
    pthread_mutex_lock(&pool->mutex);
}

static void *serve(void *argument) {
    Worker *worker = argument;
    Pool *pool = worker->pool;
    uint64_t seen = 0, lingered = 0;
    pthread_mutex_lock(&pool->mutex);
    while (!pool->stopping) {
        if (!pool->open || pool->round == seen) {
            uint64_t round = pool->round;
            if (lingered != round) {
                lingered = round;
                linger(pool, &pool->round, round);
                continue;
            }
            pthread_cond_wait(&pool->started, &pool->mutex);
            continue;
        }
        seen = pool->round;
        pool->busy++;
        pthread_mutex_unlock(&pool->mutex);
        take_pieces(pool, worker->index);
        pthread_mutex_lock(&pool->mutex);
        if (--pool->busy == 0)
            pthread_cond_signal(&pool->finished);
    }
    pthread_mutex_unlock(&pool->mutex);
    return NULL;
}

static void release(Jobs *jobs) {
    Pool *pool = (Pool *)jobs;
    pthread_mutex_lock(&pool->mutex);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->started);
    pthread_mutex_unlock(&pool->mutex);
    for (int i = 1; i < pool->jobs.workers; i++)
        pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->started);
    pthread_cond_destroy(&pool->finished);
    pthread_mutex_destroy(&pool->mutex);
    free(pool);
}

static void share(Jobs *jobs, uint32_t count, uint32_t grain, JobsWork work, void *context) {
    Pool *pool = (Pool *)jobs;
    pthread_mutex_lock(&pool->mutex);
    pool->work = work;
    pool->context = context;
    pool->count = count;
    pool->grain = grain;
    atomic_store(&pool->next, 0);
    pool->round++;
    pool->open = true;
    pthread_cond_broadcast(&pool->started);
    pthread_mutex_unlock(&pool->mutex);

    take_pieces(pool, 0);

    pthread_mutex_lock(&pool->mutex);
    pool->open = false;
    if (pool->busy)
        linger(pool, &pool->busy, pool->busy);
    while (pool->busy)
        pthread_cond_wait(&pool->finished, &pool->mutex);
    pthread_mutex_unlock(&pool->mutex);
}

Jobs *thread_pool_new(int workers) {
    Pool *pool = memory_new(1, sizeof *pool);
    if (pthread_mutex_init(&pool->mutex, NULL) || pthread_cond_init(&pool->started, NULL) ||
        pthread_cond_init(&pool->finished, NULL))
        abort();
    for (pool->jobs.workers = 1;
         pool->jobs.workers < workers && pool->jobs.workers < JOBS_MAX_WORKERS;
         pool->jobs.workers++) {
        Worker *worker = &pool->workers[pool->jobs.workers];
        *worker = (Worker){.pool = pool, .index = pool->jobs.workers};
        if (!thread_start(&worker->thread, serve, worker))
            break;
    }
    pool->jobs.share = share;
    pool->jobs.release = release;
    return &pool->jobs;
}
