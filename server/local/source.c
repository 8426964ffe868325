#include "local/source.h"

#include "local/world.h"

static World *world_of(Source *source) {
    return ((LocalWorld *)source)->world;
}

static const Scene *scene(Source *source, uint32_t parts) {
    return sim_scene_with(world_of(source), parts);
}

static uint32_t tick(Source *source) {
    return sim_tick(world_of(source));
}

static bool advance(Source *source) {
    LocalWorld *local = (LocalWorld *)source;
    sim_profile(local->world, &local->profile);
    sim_step(local->world);
    sim_profile(local->world, NULL);
    if (local->log.most_bytes)
        play_log_add_tick(&local->log, local->world);
    return true;
}

static bool hash(Source *source, uint64_t *value) {
    *value = sim_hash(world_of(source));
    return true;
}

static void answer_mark(LocalWorld *local, Call *call, uint32_t tick) {
    uint32_t agent = sim_find(local->world, call->args);
    const char *text = doc_text(doc_get(call->args, "text"), "");
    if (!agent && (doc_get(call->args, "id") || doc_get(call->args, "name"))) {
        call_fail(call, WIRE_NOT_FOUND, "there is no such agent; mark it without one");
    } else if (strlen(text) > PLAY_LOG_MARK_BYTES) {
        call_fail(call, WIRE_BAD_ARGUMENT, "mark: a log takes at most %d bytes of `text`",
                  PLAY_LOG_MARK_BYTES);
    } else {
        play_log_add_mark(&local->log, tick, agent, text);
        doc_add_int(call->result, "tick", tick);
        doc_add_bool(call->result, "recorded", local->log.most_bytes);
        call_end(call);
    }
}

// `why`, or a query about an earlier tick, from a second world that runs the log again.
static void answer_from_log(LocalWorld *local, Call *call, uint32_t tick) {
    Rerun *rerun = &local->rerun;
    bool why = strcmp(call->method, "why") == 0;
    if (!local->log.stretches.count || tick < local->log.stretches.items[0].tick) {
        call_fail(call, WIRE_REFUSED, "tick %u is not in this world's log", tick);
        return;
    }
    if (!(why ? rerun_watch(rerun, tick, call->args, &call->error)
              : rerun_reach(rerun, tick, &call->error)))
        call->code = WIRE_REFUSED;
    else if (why)
        call->code = call_code(sim_explain(rerun->world, call->args, call->result, &call->error));
    else
        call->code = call_code(
            sim_query(rerun->world, call->method, call->args, call->result, &call->error));
    call_end(call);
}

static void answer_question(LocalWorld *local, Call *call) {
    uint32_t now = sim_tick(local->world);
    uint32_t tick = (uint32_t)doc_number(doc_get(call->args, "tick"), now);
    if (doc_bool(doc_get(call->args, "overlay"), false)) {
        call_fail(call, WIRE_REFUSED, "there is no second session");
    } else if (tick > now) {
        call_fail(call, WIRE_BAD_ARGUMENT, "tick %u is yet to come: the last was %u", tick, now);
    } else if (strcmp(call->method, "mark") == 0) {
        answer_mark(local, call, tick);
    } else if (call->unheard) {
        call_end(call);
    } else if (tick < now || strcmp(call->method, "why") == 0) {
        answer_from_log(local, call, tick);
    } else {
        call->code = call_code(
            sim_query(local->world, call->method, call->args, call->result, &call->error));
        call_end(call);
    }
}

static void answer(Source *source, Call *call) {
    LocalWorld *local = (LocalWorld *)source;
    const char *method = call->method;
    if (sim_is_input(method)) {
        SimInput input = {call->client, method, call->args};
        call->code = call_code(sim_submit(local->world, input, call->result, &call->error));
        call_end(call);
    } else if (strcmp(method, "reload") == 0 || strcmp(method, "load_world") == 0 ||
               strcmp(method, "check") == 0) {
        local_world_change(local, call);
    } else if (sim_is_query(method) || strcmp(method, "why") == 0 || strcmp(method, "mark") == 0) {
        answer_question(local, call);
    } else {
        call_fail(call, WIRE_REFUSED,
                  "`%s` needs a session; `menace session` makes one of this world's log", method);
    }
}

static uint32_t find(Source *source, const Doc *args) {
    return sim_find(world_of(source), args);
}

const SourceClass local_source_class = {
    .scene = scene, .tick = tick, .advance = advance, .hash = hash, .call = answer, .find = find};
