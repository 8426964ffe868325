#include "daemon/session_calls.h"

#include "api/stream.h"
#include "session/format/version.h"

#include <string.h>

struct SessionCalls {
    History *history, *overlay;
    Recorder *recorder;
};

SessionCalls *session_calls_new(History *history, Recorder *recorder, const char *overlay_path,
                                Error *error) {
    SessionCalls *calls = memory_new(1, sizeof *calls);
    *calls = (SessionCalls){history, overlay_path ? history_of_file(overlay_path, error) : NULL,
                            recorder};
    if (calls->overlay || !overlay_path)
        return calls;
    session_calls_free(calls);
    return NULL;
}

void session_calls_free(SessionCalls *calls) {
    if (!calls)
        return;
    history_free(calls->history);
    history_free(calls->overlay);
    free(calls);
}

// The schema has bounded it.
static uint32_t tick_of(const Call *call, uint32_t fallback) {
    return (uint32_t)doc_number(doc_get(call->args, "tick"), fallback);
}

static void answer_query(Call *call, void *history) {
    call->code =
        call_code(history_query(history, call->method, call->args, call->result, &call->error));
}

static void answer_frame(Call *call, void *history) {
    const Doc *names = doc_get(call->args, "topics");
    uint32_t topics = names ? 0 : TOPIC_ALL;
    DOC_EACH(name, names)
        topics |= stream_topic(name->text);
    const Scene *scene = history_scene(history, tick_of(call, 0), &call->error);
    if (scene)
        stream_write_full_frame(scene, topics, &call->packed);
    else
        call->code = call_code(SIM_BAD_ARGUMENT);
}

static void answer_parting(Call *call, void *context) {
    const SessionCalls *calls = context;
    uint32_t from = (uint32_t)doc_number(doc_get(call->args, "from"), 0);
    if (!history_parting(calls->history, calls->overlay, from, call->result, &call->error))
        call->code = call_code(SIM_REFUSED);
}

static void answer_mark(Recorder *recorder, Call *call, uint32_t tick_now) {
    uint32_t tick = tick_of(call, tick_now);
    uint32_t agent = recorder ? sim_find(recorder_world(recorder), call->args) : 0;
    if (!recorder) {
        call_fail(call, call_code(SIM_REFUSED), "a replay does not change its session file");
    } else if (strcmp(call->method, "unmark") == 0) {
        recorder_unmark(recorder, tick, doc_text(doc_get(call->args, "text"), ""));
        call_end(call);
    } else if (tick > tick_now) {
        call_fail(call, call_code(SIM_BAD_ARGUMENT), "tick %u is yet to come: the last was %u",
                  tick, tick_now);
    } else if (!agent && (doc_get(call->args, "id") || doc_get(call->args, "name"))) {
        call_fail(call, call_code(SIM_NOT_FOUND), "there is no such agent; mark it without one");
    } else if (!recorder_mark(recorder, tick, agent, doc_text(doc_get(call->args, "text"), ""))) {
        call_fail(call, call_code(SIM_REFUSED), "a recording holds %d marks; `unmark` some first",
                  FORMAT_MAX_MARKS);
    } else {
        doc_add_int(call->result, "tick", tick);
        doc_add_bool(call->result, "recorded", recorder_is_writing(recorder));
        call_end(call);
    }
}

bool session_calls_answer(SessionCalls *calls, Call *call, uint32_t tick_now) {
    if (strcmp(call->method, "mark") == 0 || strcmp(call->method, "unmark") == 0) {
        answer_mark(calls->recorder, call, tick_now);
        return true;
    }
    bool frame = strcmp(call->method, "frame_at") == 0;
    bool parting = strcmp(call->method, "parting") == 0;
    bool overlay = parting || doc_bool(doc_get(call->args, "overlay"), false);
    bool has_tick = doc_get(call->args, "tick") != NULL;
    bool past_query = sim_is_query(call->method) && (has_tick || overlay || !calls->recorder);
    if (!frame && !parting && !past_query && !history_is_range(call->method) &&
        strcmp(call->method, "why") != 0)
        return false;
    if (overlay && !calls->overlay) {
        call_fail(call, call_code(SIM_REFUSED), "there is no second session; see --overlay");
        return true;
    }
    if (parting) {
        call_offload(call, answer_parting, calls);
        return true;
    }
    // The clock will have moved on by the time that the work is done.
    if (!has_tick) {
        Doc *args = doc_copy(&call->arena, call->args);
        doc_add_int(args, "tick", tick_now);
        call->args = args;
    }
    call_offload(call, frame ? answer_frame : answer_query,
                 overlay ? calls->overlay : calls->history);
    return true;
}
