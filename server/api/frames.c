#include "api/frames.h"

#include "api/rpc.h"
#include "base/doc_pack.h"

void frames_send(Peer *peer) {
    if (!peer->stream)
        return;
    Service *service = peer->service;
    rpc_begin_notification(&peer->out, "frame");
    stream_write_frame(
        peer->stream,
        service->source->class->scene(service->source, stream_scene_parts(peer->stream)),
        &peer->out);
    peer->ticks_unsent = 0;
    peer->owes_frame = false;
    service->frames_sent++;
    if (!peer->deaf && !peer->owed_past_events)
        peer->told = (EventsTold){stream_takes_events(peer->stream), service_tick(service)};
}

static void tell_of_gap(Peer *peer, uint32_t from, uint32_t to) {
    Arena arena = {0};
    Doc *fields = doc_new(&arena, DOC_MAP);
    doc_add_int(fields, "from", from);
    doc_add_int(fields, "to", to);
    rpc_begin_notification(&peer->out, "missed");
    doc_pack(fields, &peer->out);
    rpc_notice(peer, "warning",
               arena_printf(&arena,
                            "the events of ticks %u to %u are no longer kept for this client; "
                            "the `events` call may have them",
                            from, to),
               NULL, WIRE_OK);
    arena_free(&arena);
}

void frames_add_missed_events(Peer *peer) {
    Service *service = peer->service;
    uint32_t now = service_tick(service), told = peer->told.tick;
    service->keeps_events = service->clients_return;
    peer->owed_past_events = false;
    if (!service->clients_return || !peer->told.takes_events || told >= now)
        return;
    uint32_t reach = past_events_reach(&service->past_events, now);
    if (reach > told + 1)
        tell_of_gap(peer, told + 1, reach - 1);
    if (reach <= now)
        stream_hold_past_events(peer->stream, service->source->class->scene(service->source, 0),
                                peer->client, &service->past_events, told);
}

bool frames_have_room(const Peer *peer) {
    return peer->service->shell->unsent(peer) <= SKIP_FRAMES_BYTES;
}

bool frames_catch_up(Peer *peer) {
    // Where no next tick is coming, `every` must not hide the last ones.
    bool resting = !service_on_clock(peer->service) && !peer->service->stepping;
    bool owed = peer->owes_frame || (resting && peer->ticks_unsent);
    if (!owed || !peer->stream || !frames_have_room(peer))
        return false;
    frames_send(peer);
    return true;
}

static void hold_events(Peer *peer, const Scene *scene) {
    Service *service = peer->service;
    stream_hold_events(peer->stream, scene, peer->client);
    size_t held = stream_held_bytes(peer->stream), limit = service->max_backlog_bytes;
    if (frames_have_room(peer) && held > limit / 4)
        frames_send(peer);
    else if (held > limit && !peer->steps_left)
        peer_drop(peer, "it reads too slowly: over %zu KiB of events wait for it", limit >> 10);
}

// The scene is asked once for all that this tick's frames will need, which is cheaper than in turn.
void frames_note_tick(Service *service) {
    uint32_t parts = 0;
    service->subscribers = 0;
    for (size_t i = 0; i < service->peers.count; i++) {
        Peer *peer = service->peers.items[i];
        if (!peer->stream)
            continue;
        service->subscribers++;
        peer->owes_frame |= ++peer->ticks_unsent >= peer->every_ticks;
        if (peer->owes_frame && frames_have_room(peer))
            parts |= stream_scene_parts(peer->stream);
    }
    if (!service->subscribers && !service->keeps_events)
        return;
    const Scene *scene = service->source->class->scene(service->source, parts);
    if (service->keeps_events)
        stream_hub_keep_events(service->streams, scene, &service->past_events,
                               service->max_backlog_bytes);
    for (size_t i = 0; i < service->peers.count; i++)
        if (service->peers.items[i]->stream)
            hold_events(service->peers.items[i], scene);
}

void frames_publish(Service *service) {
    for (size_t i = 0; i < service->peers.count; i++) {
        service->peers.items[i]->owes_frame = true;
        frames_catch_up(service->peers.items[i]);
    }
    service_wake(service);
}
