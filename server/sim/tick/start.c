// The ways in which a world starts: afresh, from a snapshot, or in place of another.
#include "sim/action/action.h"
#include "sim/action/host.h"
#include "sim/feature.h"
#include "sim/life/population.h"
#include "sim/perception/noise.h"
#include "sim/state/edits.h"
#include "sim/state/presence.h"
#include "sim/state/snapshot_notes.h"
#include "sim/tick/preview.h"
#include "sim/tick/spawn_edits.h"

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

static bool change_world(World *world, const Defs *defs, Error *error) {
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

bool sim_load_world(World *world, const Defs *defs, Error *error) {
    bool previewed = preview_end(world), changed = change_world(world, defs, error);
    if (previewed)
        preview_begin(world);
    return changed;
}

void sim_free(World *world) {
    if (!world)
        return;
    preview_end(world);
    Runtime *runtime = world->runtime;
    world_free(world);
    runtime_free(runtime);
}

World *sim_restore(const Defs *defs, Span snapshot, int threads, Error *error) {
    Runtime *runtime = runtime_new(&action_host, threads);
    SnapshotEdits edits = {0};
    World *world = snapshot_read(defs, NULL, snapshot, runtime, &edits, error);
    if (world)
        spawn_edits_follow_quietly(world, &edits);
    else
        runtime_free(runtime);
    snapshot_notes_end(&edits, NULL);
    return world;
}

static bool swap_defs(World *world, const Defs *defs, const Defs *alike, Doc *changes,
                      Error *error) {
    bool previewed = preview_end(world);
    Bytes snapshot = {0};
    sim_snapshot(world, &snapshot);
    SnapshotEdits edits = {0};
    World *edited =
        snapshot_read(defs, alike, bytes_span(&snapshot), world->runtime, &edits, error);
    bytes_free(&snapshot);
    if (edited) {
        world_adopt(world, edited);
        spawn_edits_follow_quietly(world, &edits);
    }
    snapshot_notes_end(&edits, edited ? changes : NULL);
    if (previewed)
        preview_begin(world);
    return edited != NULL;
}

bool sim_reload(World *world, const Defs *defs, Doc *changes, Error *error) {
    return swap_defs(world, defs, NULL, changes, error);
}

bool sim_retune(World *world, const Defs *defs, bool *went_on, Error *error) {
    *went_on = edits_spare_actions(world->defs, defs);
    return swap_defs(world, defs, *went_on ? world->defs : NULL, NULL, error);
}
