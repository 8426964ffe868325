#include "api/steps.h"

#include "api/frames.h"

#include <inttypes.h>

void steps_end(OpenCall *request) {
    Peer *peer = request->peer;
    Source *source = peer->service->source;
    peer->steps_left = 0;
    if (peer->ticks_unsent || peer->owes_frame)
        frames_send(peer);
    uint64_t hash;
    doc_add_int(request->call.result, "tick", source->class->tick(source));
    if (request->number.size && source->class->hash(source, &hash))
        doc_add_printf(request->call.result, "hash", "%016" PRIx64, hash);
    call_end(&request->call);
}

// A client's own steps wait for it to read, rather than outrun it and have it dropped.
static bool can_step(const Peer *peer) {
    if (!peer->steps_left || !peer->stream)
        return peer->steps_left;
    return stream_held_bytes(peer->stream) <= peer->service->max_backlog_bytes / 2;
}

Peer *steps_next(Service *service) {
    size_t count = service->peers.count;
    for (size_t i = 1; i <= count; i++) {
        size_t at = (service->next_stepped + i) % count;
        if (can_step(service->peers.items[at])) {
            service->next_stepped = at;
            service->stepping = true;
            return service->peers.items[at];
        }
    }
    service->stepping = false;
    return NULL;
}

void steps_count(Peer *stepper, bool moved) {
    if (stepper->steps_left && (!moved || --stepper->steps_left == 0))
        steps_end(stepper->awaited);
}
