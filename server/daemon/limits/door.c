#include "daemon/limits/door.h"

#include "base/doc_pack.h"
#include "daemon/server_state.h"
#include "daemon/ticks.h"

#include <string.h>

enum { ID_BYTES = 5 };    // the most that MessagePack takes for one
enum { FEW_AGENTS = 16 }; // which --max-load does not refuse

static bool may_spawn(Door *door, const Connection *connection, Error *error) {
    const Server *server = door->server;
    size_t used = agent_quota_used(&door->agents, door->world, connection->peer.client,
                                   connection->shared_quota);
    double most = (connection->shared_quota ? connection->shared_quota : &connection->own_quota)
                      ->limits.agents;
    if ((double)used >= most)
        return error_set(error, "%s may have at most %.0f agents; see %s",
                         connection->shared_quota ? "this token's clients" : "a client", most,
                         connection->shared_quota ? "`agents` in the token file, and --max-agents"
                                                  : "--max-agents");
    double load = ticks_on_clock(server) ? server->usual_tick_s * server->service.source->rate : 0;
    return used < FEW_AGENTS || load <= door->max_load ||
           error_set(
               error,
               "no more agents for now, since a tick takes %.0f%% of its period; see --max-load",
               load * 100);
}

static double all_hearers_bytes(const Door *door) {
    return (double)sim_agent_count(door->world) * ID_BYTES;
}

void door_submit(Door *door, Call *call) {
    Connection *connection = (Connection *)((OpenCall *)call)->peer;
    bool spawns = strcmp(call->method, "spawn") == 0;
    if (spawns && !may_spawn(door, connection, &call->error)) {
        call->code = WIRE_REFUSED;
        return;
    }
    SimInput input = {call->client, call->method, call->args};
    call->code = call_code(sim_submit(door->world, input, call->result, &call->error));
    call->was_input = call->code == WIRE_OK;
    if (!call->was_input)
        return;
    if (spawns)
        agent_quota_add(&door->agents, call->client, connection->shared_quota);
    else if (strcmp(call->method, "take") == 0)
        agent_quota_enrol(&door->agents, call->client, connection->shared_quota);
    door->queued_off_clock |= !ticks_on_clock(door->server);
    // These list their hearers, so until the tick tells how many, every agent is reckoned as one.
    if (ticks_on_clock(door->server) &&
        (strcmp(call->method, "noise") == 0 || strcmp(call->method, "send") == 0)) {
        LIST_PUSH(door->reckoned, (Reckoning){call->client, all_hearers_bytes(door)});
        quota_charge_events(connection_quota(connection), all_hearers_bytes(door), server_now_s());
    }
}

void door_note_applied(void *context, uint32_t client, const char *method) {
    Door *door = context;
    LIST_PUSH(door->applied,
              (AppliedInput){client, sim_events(door->world)->count, strcmp(method, "send") == 0});
}

// A client's inputs come in runs, so the search starts at the last one found.
static void charge(Door *door, uint32_t client, double bytes) {
    Server *server = door->server;
    size_t count = bytes != 0 ? server->service.peers.count : 0;
    for (size_t i = 0; i < count; i++) {
        size_t at = (server->last_charged + i) % count;
        Connection *connection = server_connection(server, at);
        if (connection->peer.client == client && connection->link) {
            server->last_charged = at;
            quota_charge_events(connection_quota(connection), bytes, server_now_s());
            return;
        }
    }
}

static double size_of(Door *door, const Doc *event) {
    door->packed.size = 0;
    doc_pack(event, &door->packed);
    return (double)door->packed.size;
}

// A message does not say which client sent it, so the tick's senders share them all.
static void charge_messages(Door *door, const Doc *event, size_t sends) {
    double bytes = 0;
    for (; event; event = event->next)
        if (strcmp(doc_text(doc_get(event, "type"), ""), "message") == 0)
            bytes += size_of(door, event);
    for (size_t i = 0; i < door->applied.count; i++)
        if (door->applied.items[i].sends)
            charge(door, door->applied.items[i].client,
                   fmin(bytes / (double)sends, all_hearers_bytes(door)));
}

static void charge_applied(Door *door) {
    const Doc *event = doc_first(sim_events(door->world));
    size_t passed = 0, sends = 0;
    for (size_t i = 0; i < door->applied.count; i++) {
        const AppliedInput *input = &door->applied.items[i];
        double bytes = 0;
        for (; event && passed < input->events; event = event->next, passed++)
            bytes += size_of(door, event);
        charge(door, input->client, bytes);
        sends += input->sends;
    }
    if (sends)
        charge_messages(door, event, sends);
}

void door_charge(Door *door) {
    for (size_t i = 0; i < door->reckoned.count; i++)
        charge(door, door->reckoned.items[i].client, -door->reckoned.items[i].bytes);
    if (ticks_on_clock(door->server) && !door->queued_off_clock)
        charge_applied(door);
    door->reckoned.count = door->applied.count = 0;
    door->queued_off_clock = false;
}

void door_free(Door *door) {
    agent_quota_free(&door->agents);
    LIST_FREE(door->reckoned);
    LIST_FREE(door->applied);
    bytes_free(&door->packed);
}
