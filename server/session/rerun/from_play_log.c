#include "session/rerun/from_play_log.h"

#include "session/write/recorder.h"

static void compare(const PlayStretch *stretch, size_t *next, const World *world,
                    PlayedLog *played) {
    played->last_tick = sim_tick(world);
    for (; *next < stretch->hashes.count && stretch->hashes.items[*next].tick <= played->last_tick;
         ++*next) {
        if (played->same && stretch->hashes.items[*next].hash != sim_hash(world)) {
            played->same = false;
            played->differs_at = played->last_tick;
        }
    }
}

static bool play(const PlayStretch *stretch, World *world, Recorder *recorder, PlayedLog *played,
                 Error *error) {
    Arena arena = {0};
    size_t next_hash = 0;
    bool sound = true;
    compare(stretch, &next_hash, world, played);
    for (size_t i = 0; i < stretch->ends.count; i++) {
        Reader record = {play_log_record(stretch, i)};
        record.failed = input_log_take_reload(&record, &(Reload){0}) || record.failed;
        arena_reset(&arena);
        if (!(sound = input_log_submit(&record, world, &arena, error)))
            break;
        sim_step(world);
        recorder_tick(recorder, world);
        compare(stretch, &next_hash, world, played);
    }
    arena_free(&arena);
    return sound;
}

bool session_from_play_log(PlayLog *log, const Bundle *bundle, const char *path, PlayedLog *played,
                           Error *error) {
    const PlayStretch *stretch = &log->stretches.items[0];
    World *world = sim_restore(log->defs, bytes_span(&stretch->snapshot), 1, error);
    if (!world)
        return false;
    *played = (PlayedLog){.first_tick = sim_tick(world), .same = true};
    RecorderOptions options = {
        .path = path, .seed = log->seed, .last_client = 1, .origin = "a game's log", .wait = true};
    Recorder *recorder = recorder_new(&options, world, bundle, error);
    bool whole = recorder && play(stretch, world, recorder, played, error);
    for (size_t i = 0; whole && i < log->marks.count; i++) {
        const PlayMark *mark = &log->marks.items[i];
        if (mark->tick >= played->first_tick && mark->tick <= played->last_tick)
            recorder_mark(recorder, mark->tick, mark->agent, mark->text);
    }
    whole = whole && !recorder_take_warning(recorder, error);
    whole = recorder_close(recorder, world, whole ? error : &(Error){{0}}) && whole;
    sim_free(world);
    return whole;
}
