#include "daemon/hello.h"

#include "daemon/server_state.h"

#include <stdio.h>

// The older connection may be dead without either end knowing yet. Its agents never leave.
static void take_over(Server *server, Identity *identity) {
    for (size_t i = 0; i < server->service.peers.count; i++) {
        Connection *older = server_connection(server, i);
        if (older->peer.client != identity->kept.client || !older->link)
            continue;
        bool has_acted = older->peer.has_acted;
        older->peer.has_acted = false;
        rpc_notice(&older->peer, "error", "another connection has come with this client's key",
                   NULL, WIRE_OK);
        connection_close(older);
        identity->has_acted = has_acted;
    }
}

static void rejoin(Connection *connection, Identity *identity, const Doc *seen) {
    Server *server = connection->server;
    Identity *given_up = access_by_client(&server->access, connection->peer.client);
    if (given_up)
        given_up->connected = false;
    if (connection->peer.has_acted)
        service_tell_source(&server->service, connection->peer.client, "leave");
    if (identity->connected)
        take_over(server, identity);
    else if (identity->has_acted)
        service_tell_source(&server->service, identity->kept.client, "rejoin");
    log_limited(&server->log, LOG_INFO, "client %u is client %u, come back",
                connection->peer.client, identity->kept.client);
    connection->peer.client = identity->kept.client;
    connection->peer.has_acted = identity->has_acted;
    // Only the client knows which of the frames that were sent ever reached it.
    if (!connection->peer.stream)
        connection->peer.told =
            seen ? (EventsTold){true, (uint32_t)seen->number} : identity->events;
    connection->peer.owed_past_events =
        !connection->peer.stream && connection->peer.told.takes_events;
}

bool hello_judge(Peer *peer, Call *call) {
    Connection *connection = (Connection *)peer;
    Server *server = connection->server;
    const char *token = doc_text(doc_get(call->args, "token"), "");
    bool judged = access_needs_token(&server->access) && (*token || !connection->peer.admitted);
    Token *given = judged ? access_token(&server->access, token) : NULL;
    if (judged && !given) {
        log_limited(&server->log, LOG_WARNING, "client %u (%s) did not give the token",
                    connection->peer.client, connection->address);
        connection_finish(connection);
        call_fail(call, WIRE_UNAUTHORIZED,
                  *token ? "that is not this server's token" : "this server needs a `token`");
        return false;
    }
    Role role = given ? given->role : connection->peer.role;
    const char *key = doc_text(doc_get(call->args, "key"), "");
    Identity *known = access_by_key(&server->access, key);
    known = known && known->kept.role <= role ? known : NULL;
    if (known && known->kept.client != connection->peer.client)
        rejoin(connection, known, doc_get(call->args, "seen"));
    if (known)
        snprintf(known->key, sizeof known->key, "%s", key);
    Identity *identity = access_by_client(&server->access, connection->peer.client);
    if (!identity && !(identity = access_add(&server->access, connection->peer.client))) {
        call_fail(call, WIRE_REFUSED, "the system has no random bytes to make a key from");
        return false;
    }
    identity->connected = connection->peer.admitted = true;
    bool news = !known || identity->kept.role != role;
    identity->kept.role = connection->peer.role = role;
    if (given)
        connection->shared_quota = &given->quota;
    if (news && server->keep_key)
        server->keep_key(server->service.source, &identity->kept);
    doc_add_text(call->result, "key", identity->key);
    doc_add_bool(call->result, "rejoined", known);
    return true;
}
