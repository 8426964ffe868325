#include "local/tasks.h"

#include "base/arena.h"
#include "platform/thread_pool.h"

typedef struct {
    Jobs jobs;
    Scope *scope;
    Jobs *pool; // NULL if the game runs the tasks

    JobsWork work;
    void *context;
    uint32_t count, grain;
    atomic_uint_fast64_t next;
} Tasks;

typedef struct {
    Tasks *tasks;
    int worker;
} Task;

static void take_pieces(void *context) {
    const Task *task = context;
    Tasks *tasks = task->tasks;
    for (uint64_t begin; (begin = atomic_fetch_add(&tasks->next, tasks->grain)) < tasks->count;) {
        uint64_t end = begin + tasks->grain;
        tasks->work(tasks->context, (uint32_t)begin,
                    end < tasks->count ? (uint32_t)end : tasks->count, task->worker);
    }
}

// A task is a worker, whichever thread runs it. It takes pieces until none is left, so tasks that
// the game runs one after another do the same work.
static void run_task(void *context, int32_t index) {
    Tasks *tasks = context;
    scope_run(tasks->scope, take_pieces, &(Task){tasks, index});
}

static void run_in_pool(void *tasks, uint32_t begin, uint32_t end, int worker) {
    (void)begin, (void)end;
    run_task(tasks, worker);
}

static void run_in_game(void *context) {
    Tasks *tasks = context;
    const MenaceLocalOptions *options = &tasks->scope->options;
    options->run_tasks(options->context, run_task, tasks, tasks->jobs.workers);
}

static void share(Jobs *jobs, uint32_t count, uint32_t grain, JobsWork work, void *context) {
    Tasks *tasks = (Tasks *)jobs;
    tasks->work = work;
    tasks->context = context;
    tasks->count = count;
    tasks->grain = grain;
    tasks->next = 0;
    if (tasks->pool)
        jobs_for(tasks->pool, (uint32_t)jobs->workers, 1, run_in_pool, tasks);
    else
        scope_call_out(run_in_game, tasks);
    // Only now has every thread left the world.
    if (tasks->scope->failure)
        scope_fail(tasks->scope->failure);
}

static void keep(Jobs *jobs) {
    (void)jobs;
}

void tasks_start(Scope *scope) {
    int workers = scope->options.threads;
    if (workers < 2)
        return;
    Tasks *tasks = memory_new(1, sizeof *tasks);
    tasks->scope = scope;
    tasks->pool = scope->options.run_tasks ? NULL : thread_pool_new(workers);
    tasks->jobs = (Jobs){tasks->pool ? jobs_workers(tasks->pool) : workers, share, keep};
    scope->jobs = &tasks->jobs;
}

void tasks_stop(Scope *scope) {
    if (scope->jobs)
        jobs_free(((Tasks *)scope->jobs)->pool);
}

Jobs *tasks_lend(int workers) {
    (void)workers;
    return scope_current()->jobs;
}
