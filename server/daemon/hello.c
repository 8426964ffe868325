#include "daemon/hello.h"

#include "daemon/server_state.h"

// The older connection may be dead without either end knowing yet. Its agents never leave.
static void take_over(Server *server, Identity *identity) {
    for (size_t i = 0; i < server->service.peers.count; i++) {
        Connection *older = server_connection(server, i);
        if (older->peer.client != identity->client || !older->link)
            continue;
        bool has_acted = older->peer.has_acted;
        older->peer.has_acted = false;
        rpc_notice(&older->peer, "error", "another connection has come with this client's key",
                   NULL, WIRE_OK);
        connection_close(older);
        identity->has_acted = has_acted;
    }
}

static void rejoin(Connection *connection, Identity *identity) {
    Server *server = connection->server;
    Identity *given_up = access_by_client(&server->access, connection->peer.client);
    if (given_up)
        given_up->connected = false;
    if (connection->peer.has_acted)
        service_tell_source(&server->service, connection->peer.client, "leave");
    if (identity->connected)
        take_over(server, identity);
    else if (identity->has_acted)
        service_tell_source(&server->service, identity->client, "rejoin");
    log_limited(&server->log, LOG_INFO, "client %u is client %u, come back",
                connection->peer.client, identity->client);
    connection->peer.client = identity->client;
    connection->peer.has_acted = identity->has_acted;
}

bool hello_judge(Peer *peer, Call *call) {
    Connection *connection = (Connection *)peer;
    Server *server = connection->server;
    const char *token = doc_text(doc_get(call->args, "token"), "");
    Role role = connection->peer.role;
    bool judged = access_needs_token(&server->access) && (*token || !connection->peer.admitted);
    if (judged && !access_accepts(&server->access, token, &role)) {
        log_limited(&server->log, LOG_WARNING, "client %u (%s) did not give the token",
                    connection->peer.client, connection->address);
        connection_finish(connection);
        call_fail(call, WIRE_UNAUTHORIZED,
                  *token ? "that is not this server's token" : "this server needs a `token`");
        return false;
    }
    Identity *known = access_by_key(&server->access, doc_text(doc_get(call->args, "key"), ""));
    known = known && known->role <= role ? known : NULL;
    if (known && known->client != connection->peer.client)
        rejoin(connection, known);
    Identity *identity = access_by_client(&server->access, connection->peer.client);
    if (!identity && !(identity = access_add(&server->access, connection->peer.client))) {
        call_fail(call, WIRE_REFUSED, "the system has no random bytes to make a key from");
        return false;
    }
    identity->connected = connection->peer.admitted = true;
    identity->role = connection->peer.role = role;
    doc_add_text(call->result, "key", identity->key);
    doc_add_bool(call->result, "rejoined", known);
    return true;
}
