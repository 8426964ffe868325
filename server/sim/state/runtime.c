#include "sim/state/runtime.h"

Runtime *runtime_new(const MindHost *host, int threads) {
    Runtime *runtime = memory_new(1, sizeof *runtime);
    runtime->host = host;
    runtime->jobs = jobs_new(threads);
    runtime->workers = memory_new((size_t)jobs_workers(runtime->jobs), sizeof(Worker));
    for (int i = 0; i < jobs_workers(runtime->jobs); i++)
        runtime->workers[i].index = i;
    runtime->events = doc_new(&runtime->workers[0].arena, DOC_LIST);
    runtime->inputs.queued = doc_new(&runtime->inputs.arenas[0], DOC_LIST);
    runtime->inputs.applied = doc_new(&runtime->inputs.arenas[1], DOC_LIST);
    return runtime;
}

void runtime_free(Runtime *runtime) {
    for (int i = 0; i < jobs_workers(runtime->jobs); i++) {
        arena_free(&runtime->workers[i].arena);
        LIST_FREE(runtime->workers[i].effects);
        LIST_FREE(runtime->workers[i].candidates);
        LIST_FREE(runtime->workers[i].found);
        LIST_FREE(runtime->workers[i].heard);
        LIST_FREE(runtime->workers[i].held);
    }
    free(runtime->workers);
    jobs_free(runtime->jobs);
    LIST_FREE(runtime->merge_order);
    points_free(&runtime->sounds);
    point_filter_free(&runtime->sound_filter);
    LIST_FREE(runtime->hearers);
    LIST_FREE(runtime->opened);
    LIST_FREE(runtime->deliveries);
    LIST_FREE(runtime->unread);
    LIST_FREE(runtime->obstacles);
    LIST_FREE(runtime->inputs.pending);
    arena_free(&runtime->inputs.arenas[0]);
    arena_free(&runtime->inputs.arenas[1]);
    arena_free(&runtime->watch.arenas[0]);
    arena_free(&runtime->watch.arenas[1]);
    arena_free(&runtime->answers);
    if (runtime->scene)
        runtime->free_scene(runtime->scene);
    free(runtime);
}

void world_share(World *world, uint32_t count, uint32_t grain, JobsWork work, void *context) {
    Runtime *runtime = world->runtime;
    runtime->phase++;
    runtime->parallel = true;
    jobs_for(runtime->jobs, count, grain, work, context);
    runtime->parallel = false;
    runtime->phase++;
}
