#include "api/service.h"

#include "api/frames.h"
#include "api/rpc.h"
#include "base/doc_pack.h"
#include "base/text.h"

#include <string.h>

bool service_start(Service *service, Error *error) {
    service->speed = 1;
    service->streams = stream_hub_new();
    service->schema = schema_new(schema_files, error);
    return service->schema;
}

void service_free(Service *service) {
    LIST_FREE(service->peers);
    past_events_free(&service->past_events);
    stream_hub_free(service->streams);
    bytes_free(&service->standing);
    arena_free(&service->until_arena);
    schema_free(service->schema);
}

void service_set_clock(Service *service, bool paused, double speed, const char *cause) {
    if (paused == service->paused && speed == service->speed)
        return;
    bool was_paused = service->paused;
    service->paused = paused;
    service->speed = speed;
    if (paused)
        service->until = NULL;
    service->shell->clock_changed(service, was_paused);
    for (size_t i = 0; i < service->peers.count; i++)
        frames_catch_up(service->peers.items[i]);
    service_announce_clock(service, cause, 1);
}

void service_announce_clock(Service *service, const char *cause, double pace) {
    Arena arena = {0};
    Doc *fields = doc_new(&arena, DOC_MAP);
    doc_add_int(fields, "tick", service_tick(service));
    doc_add_bool(fields, "paused", service->paused);
    doc_add_float(fields, "speed", service->speed);
    if (strcmp(cause, "load") == 0)
        doc_add_float(fields, "pace", pace);
    doc_add_text(fields, "cause", cause);
    service_announce(service, "clock", fields, false);
    arena_free(&arena);
}

bool service_check_event_types(const Service *service, Call *call) {
    const Schema *schema = service->schema;
    DOC_EACH(type, doc_get(call->args, "until")) {
        if (schema_find(schema, SCHEMA_EVENTS, (Span){(const uint8_t *)type->text, type->count}))
            continue;
        Spelling spelling = {.typed = type->text};
        for (size_t i = 0; i < schema->sections[SCHEMA_EVENTS].count; i++)
            spelling_offer(&spelling, schema->sections[SCHEMA_EVENTS].items[i]->name);
        call_fail(call, WIRE_BAD_ARGUMENT, "%s: there is no event '%.64s'%s", call->method,
                  type->text, spelling_hint(&spelling));
        return false;
    }
    return true;
}

static bool awaited_event_came(Service *service, const Doc *until) {
    if (!until)
        return false;
    const Doc *agent = doc_get(until, "agent");
    DOC_EACH(event, service->source->class->scene(service->source, 0)->events) {
        if (agent && !doc_equal(agent, doc_get(event, "agent")))
            continue;
        DOC_EACH(type, doc_get(until, "until")) {
            if (doc_equal(type, doc_get(event, "type")))
                return true;
        }
    }
    return false;
}

void service_check_until(Service *service) {
    bool came = awaited_event_came(service, service->until);
    for (size_t i = 0; !came && !service->lockstep && i < service->peers.count; i++) {
        const Peer *peer = service->peers.items[i];
        came = !peer->closed && awaited_event_came(service, peer->until);
    }
    if (came)
        service_set_clock(service, true, service->speed, "event");
}

void service_announce(Service *service, const char *name, const Doc *fields, bool standing) {
    Bytes message = {0};
    rpc_begin_notification(&message, name);
    doc_pack(fields, &message);
    for (size_t i = 0; i < service->peers.count; i++) {
        Peer *peer = service->peers.items[i];
        if (peer->greeted && !peer->closed)
            bytes_add(&peer->out, message.data, message.size);
    }
    if (standing || (service->standing_name && strcmp(service->standing_name, name) == 0)) {
        service->standing_name = name;
        service->standing.size = 0;
        bytes_add(&service->standing, message.data, standing ? message.size : 0);
    }
    bytes_free(&message);
    service_wake(service);
}

void service_add_stats(Service *service, Doc *result) {
    Source *source = service->source;
    doc_add_int(result, "tick", source->class->tick(source));
    doc_add_int(result, "agents", source->class->scene(source, 0)->count);
    doc_add_int(result, "rate", source->rate);
    doc_add_float(result, "speed", service->speed);
    doc_add_bool(result, "paused", service->paused);
    doc_add_bool(result, "lockstep", service->lockstep);
    doc_add_int(result, "calls", (int64_t)service->calls);
    doc_add_int(result, "calls_failed", (int64_t)service->calls_failed);
    doc_add_int(result, "frames_sent", (int64_t)service->frames_sent);
    service->shell->stats(service, result);
}

void service_tell_source(Service *service, uint32_t client, const char *method) {
    if (service->source->class->client_changed)
        service->source->class->client_changed(service->source, client, method);
}

void service_wake(Service *service) {
    if (service->shell->wake)
        service->shell->wake(service);
}

void service_add_changes(Doc *result, const Doc *changes) {
    static const char *const lists[] = {"dropped", "added", "edited"};
    doc_add_bool(result, "changed", changes != NULL);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (changes)
            doc_add_copy(result, lists[i], doc_get(changes, lists[i]));
        else
            doc_add_list(result, lists[i]);
}
