// The ways in which a world starts: afresh, from a snapshot, or in place of another.
#include "sim/action/action.h"
#include "sim/feature.h"
#include "sim/life/population.h"
#include "sim/perception/noise.h"
#include "sim/state/edits.h"
#include "sim/state/presence.h"
#include "sim/state/snapshot.h"

static bool begin(World *world, uint64_t seed, Error *error) {
    world->clock.seed = seed;
    world->clock.random = random_stream(seed, 0);
    // Whatever beginning emits belongs to no tick.
    Doc *events = world->runtime->events;
    world->runtime->events = doc_new(events->arena, DOC_LIST);
    bool populated = world_populate(world, error);
    for (int i = 0; populated && i < feature_count; i++)
        if (features[i]->begin)
            features[i]->begin(world);
    world_merge(world);
    world_hear(world);
    world_merge(world);
    world_publish(world);
    world->runtime->events = events;
    return populated;
}

World *sim_new(const Defs *defs, uint64_t seed, int threads, Error *error) {
    World *world = world_new(defs, runtime_new(&action_host, threads));
    if (begin(world, seed, error))
        return world;
    sim_free(world);
    return NULL;
}

bool sim_load_world(World *world, const Defs *defs, Error *error) {
    World *next = world_new(defs, world->runtime);
    next->clock.next_id = world->clock.next_id;
    for (int i = 0; i < feature_count; i++)
        if (features[i]->next_world)
            features[i]->next_world(world, next);
    if (!begin(next, world->clock.seed, error)) {
        world_free(next);
        return false;
    }
    world_adopt(world, next);
    return true;
}

void sim_free(World *world) {
    if (!world)
        return;
    Runtime *runtime = world->runtime;
    world_free(world);
    runtime_free(runtime);
}

World *sim_restore(const Defs *defs, Span snapshot, int threads, Error *error) {
    Runtime *runtime = runtime_new(&action_host, threads);
    World *world = snapshot_read(defs, NULL, snapshot, runtime, error);
    if (!world)
        runtime_free(runtime);
    return world;
}

static bool swap_defs(World *world, const Defs *defs, const Defs *alike, Error *error) {
    Bytes snapshot = {0};
    sim_snapshot(world, &snapshot);
    World *edited = snapshot_read(defs, alike, bytes_span(&snapshot), world->runtime, error);
    bytes_free(&snapshot);
    if (edited)
        world_adopt(world, edited);
    return edited != NULL;
}

bool sim_reload(World *world, const Defs *defs, Error *error) {
    return swap_defs(world, defs, NULL, error);
}

bool sim_retune(World *world, const Defs *defs, bool *went_on, Error *error) {
    *went_on = edits_spare_actions(world->defs, defs);
    return swap_defs(world, defs, *went_on ? world->defs : NULL, error);
}
