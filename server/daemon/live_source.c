#include "daemon/live_source.h"

#include "daemon/limits/door.h"
#include "daemon/log.h"
#include "daemon/session_calls.h"
#include "session/rerun/history.h"

#include <string.h>

typedef struct {
    Source source;
    Server *server;
    LiveOptions options;
    SessionCalls *session_calls;
    Reloader *reloader;
    Door door;
    SimProfile profile;
    uint64_t recording_ns;
} Live;

static World *world_of(Source *source) {
    return ((Live *)source)->options.world;
}

static Recorder *recorder_of(Source *source) {
    return ((Live *)source)->options.recorder;
}

static void take_name_and_rate(Source *source) {
    source->name = defs_name(sim_defs(world_of(source)));
    source->level_file = defs_level_file(sim_defs(world_of(source)));
    source->rate = defs_rate(sim_defs(world_of(source)));
}

static const Scene *scene(Source *source, uint32_t parts) {
    return sim_scene_with(world_of(source), parts);
}

static uint32_t tick(Source *source) {
    return sim_tick(world_of(source));
}

static bool advance(Source *source) {
    sim_profile(world_of(source), &((Live *)source)->profile);
    sim_step(world_of(source));
    sim_profile(world_of(source), NULL);
    door_charge(&((Live *)source)->door);
    uint64_t stepped_ns = uv_hrtime();
    recorder_tick(recorder_of(source), world_of(source));
    ((Live *)source)->recording_ns += uv_hrtime() - stepped_ns;
    return true;
}

static bool hash(Source *source, uint64_t *value) {
    *value = sim_hash(world_of(source));
    return true;
}

static void submit(Live *live, Call *call) {
    door_submit(&live->door, call);
    if (call->was_input && strcmp(call->method, "load") == 0) {
        log_line(LOG_INFO, "client %u loaded a save at tick %u", call->client,
                 sim_tick(live->options.world));
        log_changes(call->result);
    }
    call_end(call);
}

static void answer(Source *source, Call *call) {
    Live *live = (Live *)source;
    World *world = world_of(source);
    if (sim_is_input(call->method)) {
        submit(live, call);
    } else if (strcmp(call->method, "reload") == 0 || strcmp(call->method, "load_world") == 0 ||
               strcmp(call->method, "check") == 0) {
        reloader_answer(live->reloader, call);
    } else if (call->unheard && sim_is_query(call->method)) {
        call_end(call);
    } else if (session_calls_answer(live->session_calls, call, sim_tick(world))) {
        return;
    } else if (sim_is_query(call->method)) {
        call->code =
            call_code(sim_query(world, call->method, call->args, call->result, &call->error));
        call_end(call);
    } else {
        call_fail(call, WIRE_REFUSED, "a live world does not answer `%s`", call->method);
    }
}

static bool take_warning(Source *source, Error *warning) {
    return recorder_take_warning(recorder_of(source), warning);
}

static void stats(Source *source, Doc *result) {
    const Live *live = (Live *)source;
    Doc *phases = doc_add_map(result, "phase_seconds");
    for (int i = 0; i < SIM_PHASES; i++)
        doc_add_float(phases, sim_phase_names[i], (double)live->profile.phase_ns[i] / 1e9);
    doc_add_float(phases, "record", (double)live->recording_ns / 1e9);
    doc_add_int(result, "recorder_backlog", (int64_t)recorder_backlog(recorder_of(source)));
    if (recorder_is_writing(recorder_of(source)))
        doc_add_text(result, "recording", recorder_path(recorder_of(source)));
}

static void client_changed(Source *source, uint32_t client, const char *method) {
    Arena arena = {0};
    Error error;
    SimInput input = {client, method, doc_new(&arena, DOC_MAP)};
    sim_submit(world_of(source), input, doc_new(&arena, DOC_MAP), &error);
    arena_free(&arena);
}

static uint32_t find(Source *source, const Doc *args) {
    return sim_find(world_of(source), args);
}

static bool apply(Source *source, const char *method, const Defs *defs, Bundle *bundle,
                  Doc *changes, Error *error) {
    World *world = world_of(source);
    if (!(strcmp(method, "reload") == 0 ? sim_reload(world, defs, changes, error)
                                        : sim_load_world(world, defs, error)))
        return false;
    recorder_reload(recorder_of(source), world, method, bundle);
    take_name_and_rate(source);
    return true;
}

static void keep_key(Source *source, const ClientKey *key) {
    recorder_add_key(recorder_of(source), key);
}

static void start(Source *source, Server *server) {
    Live *live = (Live *)source;
    live->server = server;
    live->door = (Door){server, live->options.world, live->options.max_load};
    live->profile =
        (SimProfile){.now_ns = uv_hrtime, .applied = door_note_applied, .context = &live->door};
    server_keep_keys(server, live->options.keys, live->options.key_count, keep_key);
    if (live->options.last_client)
        client_changed(source, 0, "restart");
    live->reloader =
        reloader_new(&live->options.reloading, live->options.files, server, source, apply);
}

static void stop(Source *source) {
    reloader_stop(((Live *)source)->reloader);
}

static const SourceClass live_class = {.scene = scene,
                                       .tick = tick,
                                       .advance = advance,
                                       .hash = hash,
                                       .call = answer,
                                       .take_warning = take_warning,
                                       .stats = stats,
                                       .client_changed = client_changed,
                                       .find = find,
                                       .start = start,
                                       .stop = stop};

Source *live_source_new(const LiveOptions *options, Error *error) {
    SessionCalls *session_calls = session_calls_new(history_of_recorder(options->recorder),
                                                    options->recorder, options->overlay, error);
    if (!session_calls)
        return NULL;
    Live *live = memory_new(1, sizeof *live);
    live->source = (Source){.class = &live_class,
                            .last_client = options->last_client,
                            .has_overlay = options->overlay != NULL};
    live->options = *options;
    live->session_calls = session_calls;
    take_name_and_rate(&live->source);
    return &live->source;
}

void live_source_free(Source *source) {
    Live *live = (Live *)source;
    if (!live)
        return;
    reloader_free(live->reloader);
    door_free(&live->door);
    session_calls_free(live->session_calls);
    free(live);
}
