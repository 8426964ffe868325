#include "api/watching.h"

void watching_pause_on(Call *call, Peer *peer) {
    const Doc *types = doc_get(call->args, "until");
    if (!service_check_event_types(peer->service, call))
        return;
    arena_reset(&peer->until_arena);
    peer->until = doc_first(types) ? doc_copy(&peer->until_arena, call->args) : NULL;
    call_end(call);
}

void watching_play(Call *call, Peer *peer) {
    Service *service = peer->service;
    peer->played = (uint32_t)doc_number(doc_get(call->args, "agent"), 0);
    for (size_t i = 0; peer->played && i < service->peers.count; i++) {
        Peer *other = service->peers.items[i];
        if (other == peer || other->closed || other->played != peer->played)
            continue;
        other->played = 0;
        doc_add_int(call->result, "from", other->client);
        Doc *fields = doc_new(&call->arena, DOC_MAP);
        doc_add_int(fields, "agent", peer->played);
        doc_add_int(fields, "from", other->client);
        doc_add_int(fields, "to", peer->client);
        service_announce(service, "taken", fields, false);
    }
    call_end(call);
}
