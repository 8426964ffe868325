// A world's start and end.
#include "base/services.h"
#include "import/job.h"
#include "import/level.h"
#include "local/heap.h"
#include "local/local.h"
#include "local/tasks.h"
#include "platform/thread.h"

#include <jansson.h>

// The readers of level files stay out of games.
static bool refuse_file(LevelJob *job) {
    return report_error(
        job->loader->report, job->where,
        "a game opens a world with a level file as a pack; `menace pack` makes one");
}

bool mesh_read(LevelJob *job) {
    return refuse_file(job);
}

bool tiled_read(LevelJob *job) {
    return refuse_file(job);
}

bool movingai_read(LevelJob *job) {
    return refuse_file(job);
}

static void fail_for_memory(void) {
    scope_fail(heap_exhausted);
}

static void start_library(void) {
    static const Services services = {.new_jobs = tasks_lend,
                                      .cores = 1,
                                      .importer = &level_importer,
                                      .out_of_memory = fail_for_memory};
    services_use(&services);
    json_object_seed(1); // or else jansson would open /dev/urandom
}

// NULL if they are sound.
static const char *fault_in(const char *world, const MenaceLocalOptions *options) {
    return !world ? "no world was named"
           : options->ticking < MENACE_TICK_ON_STEP || options->ticking > MENACE_TICK_ON_THREAD
               ? "the option `ticking` must be one of the MENACE_TICK_ values"
           : options->threads < 0 || options->threads > JOBS_MAX_WORKERS
               ? "the option `threads` must be from 1 to 64"
           : !options->allocate != !options->release
               ? "give both of the options `allocate` and `release`, or neither"
               : NULL;
}

typedef struct {
    MenaceLocal *local;
    const char *world;
    bool opened;
    Error error;
} Opening;

static void open_in_scope(void *context) {
    Opening *opening = context;
    tasks_start(&opening->local->scope);
    opening->opened = shell_open(&opening->local->shell, opening->world, &opening->error);
}

static MenaceLocal *refuse(const char *cause, char *error, size_t room) {
    if (!error || !room)
        return NULL;
    size_t length = strlen(cause) < room ? strlen(cause) : room - 1;
    while (length && (cause[length] & 0xc0) == 0x80) // not in the middle of a letter
        length--;
    memcpy(error, cause, length);
    error[length] = 0;
    return NULL;
}

MenaceLocal *menace_local_open(const char *world, const MenaceLocalOptions *options, char *error,
                               size_t room) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_library);
    MenaceLocalOptions chosen = options ? *options : (MenaceLocalOptions)MENACE_LOCAL_DEFAULTS;
    const char *fault = fault_in(world, &chosen);
    if (fault)
        return refuse(fault, error, room);
    heap_choose_allocator(&chosen);
    MenaceLocal *local = chosen.allocate(chosen.context, sizeof *local);
    if (!local)
        return refuse(heap_exhausted, error, room);
    *local = (MenaceLocal){.scope = {chosen, PTHREAD_MUTEX_INITIALIZER},
                           .running = PTHREAD_MUTEX_INITIALIZER,
                           .mail = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER};
    Opening opening = {local, world};
    fault = !scope_run(&local->scope, open_in_scope, &opening) ? local->scope.failure
            : !opening.opened                                  ? opening.error.message
                                                               : NULL;
    local->has_thread = !fault && chosen.ticking == MENACE_TICK_ON_THREAD;
    if (local->has_thread && !thread_start(&local->thread, local_run, local)) {
        local->has_thread = false;
        fault = "the system will not start the world's thread";
    }
    if (!fault)
        return local;
    menace_local_close(local);
    return refuse(fault, error, room);
}

void menace_local_close(MenaceLocal *local) {
    if (!local)
        return;
    if (local->has_thread) {
        pthread_mutex_lock(&local->mail);
        local->stopping = true;
        pthread_cond_broadcast(&local->changed);
        pthread_mutex_unlock(&local->mail);
        pthread_join(local->thread, NULL);
    }
    tasks_stop(&local->scope);
    heap_release_all(&local->scope);
    pthread_cond_destroy(&local->changed);
    pthread_mutex_destroy(&local->mail);
    pthread_mutex_destroy(&local->running);
    pthread_mutex_destroy(&local->scope.lock);
    local->scope.options.release(local->scope.options.context, local, sizeof *local);
}
