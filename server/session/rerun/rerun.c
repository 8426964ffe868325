#include "session/rerun/rerun.h"

static bool drop_world(Rerun *rerun) {
    if (rerun->world)
        sim_free(rerun->world);
    rerun->world = NULL;
    rerun->watched = 0;
    return false;
}

void rerun_free(Rerun *rerun) {
    drop_world(rerun);
    bytes_free(&rerun->record);
    arena_free(&rerun->arena);
}

static bool apply_reloads(Rerun *rerun, Reader *record, Error *error) {
    rerun->reloads = 0;
    for (Reload reload; input_log_take_reload(record, &reload); rerun->reloads++) {
        const Defs *defs = rerun->log.defs(rerun->log.source, reload.world, error);
        if (!defs)
            return false;
        bool applied = input_log_apply_reload(rerun->world, reload, defs, error);
        defs_release(defs);
        if (!applied)
            return false;
        rerun->reload = reload;
    }
    return true;
}

bool rerun_step(Rerun *rerun, Error *error) {
    const InputLog *log = &rerun->log;
    uint32_t tick = sim_tick(rerun->world) + 1;
    if (!log->read(log->source, tick, &rerun->record, error))
        return drop_world(rerun);
    Reader record = {bytes_span(&rerun->record)};
    arena_reset(&rerun->arena);
    if (!apply_reloads(rerun, &record, error) ||
        !input_log_submit(&record, rerun->world, &rerun->arena, error))
        return drop_world(rerun);
    sim_step(rerun->world);
    uint64_t hash;
    if (log->hash && log->hash(log->source, tick, &hash) && hash != sim_hash(rerun->world)) {
        error_set(error, "running the inputs again does not give what was recorded at tick %u",
                  tick);
        return drop_world(rerun);
    }
    return true;
}

// Makes sure that the world is at or before `tick`. It restores a keyframe only if that is nearer.
static bool start_before(Rerun *rerun, uint32_t tick, Error *error) {
    const InputLog *log = &rerun->log;
    uint32_t keyframe = log->keyframe_before(log->source, tick);
    uint32_t now = rerun->world ? sim_tick(rerun->world) : 0;
    if (rerun->world && now >= keyframe && (now <= tick || now == keyframe))
        return true;
    drop_world(rerun);
    rerun->world = log->restore(log->source, keyframe, rerun->threads, error);
    return rerun->world != NULL;
}

static bool run_until(Rerun *rerun, uint32_t tick, Error *error) {
    while (sim_tick(rerun->world) < tick)
        if (!rerun_step(rerun, error))
            return false;
    return sim_tick(rerun->world) == tick || error_set(error, "tick %u is no longer kept", tick);
}

bool rerun_reach(Rerun *rerun, uint32_t tick, Error *error) {
    return start_before(rerun, tick, error) && run_until(rerun, tick, error);
}

static bool watch_until(Rerun *rerun, uint32_t id, uint32_t tick, Error *error) {
    uint32_t second = (uint32_t)defs_rate(sim_defs(rerun->world)), now = sim_tick(rerun->world);
    uint32_t from = tick > second ? tick - second : 0;
    bool watching = id && rerun->watched == id && rerun->watched_from <= from && now <= tick &&
                    now >= rerun->log.keyframe_before(rerun->log.source, from);
    if (!watching) {
        if (!start_before(rerun, from, error))
            return false;
        sim_watch(rerun->world, id);
        rerun->watched = id;
        rerun->watched_from = sim_tick(rerun->world);
    }
    return run_until(rerun, tick, error);
}

bool rerun_watch(Rerun *rerun, uint32_t tick, const Doc *args, Error *error) {
    if (!rerun->world && !start_before(rerun, tick, error))
        return false;
    // A name can pass to another agent before the tick is reached, so it is looked up again there.
    uint32_t id = sim_find(rerun->world, args);
    if (!watch_until(rerun, id, tick, error))
        return false;
    uint32_t found = sim_find(rerun->world, args);
    return !found || found == id || watch_until(rerun, found, tick, error);
}
