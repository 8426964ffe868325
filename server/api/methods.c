#include "api/methods.h"

#include "api/frames.h"
#include "api/steps.h"
#include "api/watching.h"
#include "base/text.h"

#include <string.h>

static void end_with_tick(Call *call, Service *service) {
    doc_add_int(call->result, "tick", service_tick(service));
    call_end(call);
}

static void hello(Call *call, Peer *peer) {
    Service *service = peer->service;
    double protocol = doc_number(doc_get(call->args, "protocol"), WIRE_PROTOCOL);
    if (protocol > WIRE_PROTOCOL) {
        call_fail(call, WIRE_REFUSED, "this server speaks protocol %d, and the client needs %.0f",
                  WIRE_PROTOCOL, protocol);
        return;
    }
    if (!service->shell->greet(peer, call))
        return;
    peer->greeted = true;

    const Source *source = service->source;
    doc_add_int(call->result, "protocol", WIRE_PROTOCOL);
    doc_add_int(call->result, "rate", source->rate);
    doc_add_text(call->result, "world", source->name);
    if (source->level_file)
        doc_add_text(call->result, "level_file", source->level_file);
    doc_add_int(call->result, "client", peer->client);
    doc_add_text(call->result, "role", schema_role_names[peer->role]);
    doc_add_bool(call->result, "replay", source->class->seek);
    doc_add_bool(call->result, "lockstep", service->lockstep);
    doc_add_bool(call->result, "paused", service->paused);
    doc_add_float(call->result, "speed", service->speed);
    doc_add_bool(call->result, "waits", service->waits_for_game && peer->role >= ROLE_GAME);
    doc_add_bool(call->result, "overlay", source->has_overlay);
    end_with_tick(call, service);
}

static void describe(Call *call, Peer *peer) {
    schema_describe(peer->service->schema, call->result);
    call_end(call);
}

// Whether a status, which is a MessagePack map, has that `name`.
static bool has_name(Span status, const char *name) {
    WireReader reader = {status.data, status.size};
    WireToken map, token;
    wire_next(&reader, &map);
    for (uint32_t i = 0; i < map.count && wire_next(&reader, &token); i++) {
        if (wire_is_text(&token, "name"))
            return wire_next(&reader, &token) && wire_is_text(&token, name);
        wire_skip(&reader);
    }
    return false;
}

static const SceneAgent *find_agent(const Scene *scene, const Doc *args) {
    const char *name = doc_text(doc_get(args, "name"), NULL);
    double id = doc_number(doc_get(args, "id"), 0);
    for (uint32_t i = 0; i < scene->count; i++)
        if (name ? has_name(scene->agents[i].status, name) : scene->agents[i].id == id)
            return &scene->agents[i];
    return NULL;
}

static WireCode read_near(Service *service, const Doc *near, StreamFilter *filter, Error *error) {
    if (near->count != 2) {
        error_set(error, "subscribe: `near` needs one of `at`, `id` and `name`");
        return WIRE_BAD_ARGUMENT;
    }
    filter->near = true;
    filter->radius_m = (float)doc_number(doc_get(near, "radius"), 0);
    Vec3 at;
    if (doc_point(doc_get(near, "at"), &at)) {
        filter->centre = vec3_flat(at);
        return WIRE_OK;
    }
    // The source knows of an agent that has been spawned for the next tick.
    Source *source = service->source;
    const SceneAgent *agent = find_agent(source->class->scene(source, SCENE_STATUS), near);
    filter->centre_id = agent                 ? agent->id
                        : source->class->find ? source->class->find(source, near)
                                              : 0;
    filter->centre = (Vec2){INFINITY, INFINITY};
    if (filter->centre_id)
        return WIRE_OK;
    error_set(error, "subscribe: `near` names an agent that is not in the world");
    return WIRE_NOT_FOUND;
}

static void unsubscribe(Call *call, Peer *peer) {
    if (peer->stream && stream_held_bytes(peer->stream))
        frames_send(peer);
    stream_free(peer->stream);
    peer->stream = NULL;
    peer->told.takes_events = false;
    call_end(call);
}

static void subscribe(Call *call, Peer *peer) {
    Service *service = peer->service;
    const char *encoding = doc_text(doc_get(call->args, "encoding"), "");
    StreamFilter filter = {.for_godot = text_same(encoding, "godot")};
    DOC_EACH(topic, doc_get(call->args, "topics"))
        filter.topics |= stream_topic(topic->text);
    const Doc *near = doc_get(call->args, "near");
    call->code = near ? read_near(service, near, &filter, &call->error) : WIRE_OK;
    if (call->code != WIRE_OK) {
        call_end(call);
        return;
    }
    if (!filter.topics) {
        unsubscribe(call, peer);
        return;
    }
    bool first = !peer->stream;
    peer->stream = first ? stream_new(service->streams) : peer->stream;
    peer->every_ticks = (uint32_t)doc_number(doc_get(call->args, "every"), 1);
    peer->greeted = true;
    bool took_events = stream_takes_events(peer->stream);
    stream_set_filter(peer->stream, filter);
    call_end(call);
    if (!took_events && stream_takes_events(peer->stream))
        frames_add_missed_events(peer);
    frames_send(peer);
    if (first)
        bytes_add(&peer->out, service->standing.data, service->standing.size);
}

// Leaves the error in the call if it fails.
static bool jump(Call *call, Peer *peer, double tick) {
    Service *service = peer->service;
    Source *source = service->source;
    if (!source->class->seek) {
        call->code = WIRE_REFUSED;
        return error_set(&call->error, "only a replay can go to another tick; `frame_at` shows a "
                                       "live world's past");
    }
    if (!source->class->seek(source, (uint32_t)fmax(0, tick), &call->error)) {
        call->code = WIRE_REFUSED;
        return false;
    }
    for (size_t i = 0; i < service->peers.count; i++)
        if (service->peers.items[i]->stream)
            stream_restart(service->peers.items[i]->stream);
    frames_publish(service);
    if (peer->owes_frame)
        frames_send(peer);
    return true;
}

static void seek(Call *call, Peer *peer) {
    jump(call, peer, doc_number(doc_get(call->args, "tick"), 0));
    end_with_tick(call, peer->service);
}

static void step(Call *call, Peer *peer) {
    Service *service = peer->service;
    double ticks = doc_number(doc_get(call->args, "ticks"), 1);
    bool replay = service->source->class->seek;
    if (ticks < 0 && !replay) {
        call_fail(call, WIRE_BAD_ARGUMENT, "step: `ticks` cannot be negative in a live world");
        return;
    }
    if (ticks != 0 && !service->paused && !service->lockstep) {
        if (!replay) {
            call_fail(call, WIRE_REFUSED,
                      "the clock is running: `pause` first, or serve with "
                      "--lockstep");
            return;
        }
        service_set_clock(service, true, service->speed, "call");
    }
    if (ticks < 0 && !jump(call, peer, service_tick(service) + ticks)) {
        call_end(call);
    } else if (ticks <= 0) {
        steps_end((OpenCall *)call);
    } else {
        peer->steps_left = (uint32_t)ticks;
        call_hold(call);
    }
}

static void pause_clock(Call *call, Peer *peer) {
    Service *service = peer->service;
    if (!service->lockstep)
        service_set_clock(service, true, service->speed, "call");
    end_with_tick(call, service);
}

static void resume(Call *call, Peer *peer) {
    Service *service = peer->service;
    const Doc *types = doc_get(call->args, "until");
    if (service->lockstep) {
        call_fail(call, WIRE_REFUSED, "in lockstep, ticks run only on `step`");
    } else if (service_check_event_types(service, call)) {
        arena_reset(&service->until_arena);
        service->until = doc_first(types) ? doc_copy(&service->until_arena, call->args) : NULL;
        service_set_clock(service, false, service->speed, "call");
        end_with_tick(call, service);
    }
}

static void speed(Call *call, Peer *peer) {
    Service *service = peer->service;
    service_set_clock(service, service->paused, doc_number(doc_get(call->args, "factor"), 1),
                      "call");
    call_end(call);
}

static void alive(Call *call, Peer *peer) {
    Service *service = peer->service;
    bool was_waiting = service->waits_for_game && !service->game_is_alive;
    service->game_is_alive = service->game_has_called = true;
    if (was_waiting)
        service->shell->clock_changed(service, true);
    call_end(call);
}

static void stats(Call *call, Peer *peer) {
    service_add_stats(peer->service, call->result);
    call_end(call);
}

bool methods_answer(OpenCall *request) {
    static const struct {
        const char *method;
        void (*answer)(Call *call, Peer *peer);
    } handlers[] = {
        {"step", step},
        {"hello", hello},
        {"describe", describe},
        {"subscribe", subscribe},
        {"seek", seek},
        {"unsubscribe", unsubscribe},
        {"pause", pause_clock},
        {"resume", resume},
        {"speed", speed},
        {"stats", stats},
        {"alive", alive},
        {"play", watching_play},
        {"pause_on", watching_pause_on},
    };
    for (size_t i = 0; i < COUNT_OF(handlers); i++) {
        if (strcmp(handlers[i].method, request->call.method) == 0) {
            handlers[i].answer(&request->call, request->peer);
            return true;
        }
    }
    return false;
}
