#include "daemon/live_source.h"

#include "daemon/limits/input_costs.h"
#include "daemon/limits/spawn_quota.h"
#include "daemon/session_calls.h"
#include "session/rerun/history.h"

#include <string.h>

typedef struct {
    Source source;
    Server *server;
    LiveOptions options;
    SessionCalls *session_calls;
    Reloader *reloader;
    SpawnQuota quota;
    SimProfile profile;
    InputCosts costs;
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
    spawn_quota_shed(&((Live *)source)->quota);
    sim_profile(world_of(source), &((Live *)source)->profile);
    sim_step(world_of(source));
    sim_profile(world_of(source), NULL);
    input_costs_charge(&((Live *)source)->costs);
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
    World *world = live->options.world;
    bool spawns = strcmp(call->method, "spawn") == 0;
    if (spawns && !spawn_quota_allows(&live->quota, call->client, &call->error)) {
        call_fail(call, WIRE_REFUSED, "%s", call->error.message);
        return;
    }
    SimInput input = {call->client, call->method, call->args};
    call->code = call_code(sim_submit(world, input, call->result, &call->error));
    call->was_input = call->code == WIRE_OK;
    if (spawns && call->was_input)
        spawn_quota_add(&live->quota, call->client);
    else if (call->was_input)
        input_costs_foresee(&live->costs, input);
    call_end(call);
}

static void answer(Source *source, Call *call) {
    Live *live = (Live *)source;
    World *world = world_of(source);
    if (sim_is_input(call->method)) {
        submit(live, call);
    } else if (strcmp(call->method, "reload") == 0 || strcmp(call->method, "load_world") == 0) {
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
                  Error *error) {
    World *world = world_of(source);
    if (!(strcmp(method, "reload") == 0 ? sim_reload : sim_load_world)(world, defs, error))
        return false;
    recorder_reload(recorder_of(source), world, method, bundle);
    take_name_and_rate(source);
    return true;
}

static void start(Source *source, Server *server) {
    Live *live = (Live *)source;
    live->server = server;
    live->quota =
        (SpawnQuota){server, live->options.world, live->options.max_agents, live->options.max_load};
    live->costs = (InputCosts){server, live->options.world};
    live->profile =
        (SimProfile){.now_ns = uv_hrtime, .charge = input_costs_note, .context = &live->costs};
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
    spawn_quota_free(&live->quota);
    input_costs_free(&live->costs);
    session_calls_free(live->session_calls);
    free(live);
}
