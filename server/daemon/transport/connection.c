// The limits that keep a slow or greedy client from costing anyone else.
#include "daemon/transport/connection.h"

#include "daemon/server_state.h"
#include "daemon/ticks.h"

#include <stdio.h>
#include <string.h>

enum { FEW_SUBSCRIBERS = 16 };

Connection *connection_open(Server *server, const Transport *transport, void *link,
                            const char *peer) {
    if (server->stopping)
        return NULL;
    if (server->open_connections >= server->options.max_connections) {
        log_limited(&server->log, LOG_WARNING, "turned %s away: there are already %u connections",
                    peer, server->open_connections);
        return NULL;
    }
    Connection *connection = memory_new(1, sizeof *connection);
    *connection = (Connection){.server = server,
                               .transport = transport,
                               .link = link,
                               .opened_s = server_now_s(),
                               .own_quota = {server->options.limits}};
    peer_open(&connection->peer, &server->service);
    if (access_needs_token(&server->access)) {
        connection->peer.admitted = false;
        connection->peer.role = ROLE_OBSERVER;
    }
    connection->last_taken_s = connection->opened_s;
    snprintf(connection->address, sizeof connection->address, "%s", peer);
    server->open_connections++;
    log_limited(&server->log, LOG_INFO, "client %u connected from %s", connection->peer.client,
                peer);
    return connection;
}

static void set_reading(Connection *connection, bool reading) {
    if (connection->link && connection->not_reading == reading) {
        connection->not_reading = !reading;
        connection->transport->set_reading(connection->link, reading);
    }
}

void connection_received(Connection *connection, Span bytes) {
    if (connection->ending || !bytes.size)
        return;
    connection->has_input = true;
    if (peer_receive(&connection->peer, bytes) > READ_AHEAD_BYTES)
        set_reading(connection, false);
    server_wake(connection->server);
}

void connection_input_ended(Connection *connection) {
    if (!connection->ending)
        connection->last_call_s = server_now_s();
    connection->ending = true;
    server_wake(connection->server);
}

void connection_output_failed(Connection *connection) {
    if (!connection->peer.deaf)
        connection->deaf_since_s = server_now_s();
    connection->peer.deaf = true;
    server_wake(connection->server);
}

void connection_finish(Connection *connection) {
    connection_input_ended(connection);
    connection->has_input = false;
}

size_t connection_unsent(const Connection *connection) {
    if (!connection->link || connection->peer.deaf)
        return 0;
    return connection->peer.out.size + connection->transport->unsent(connection->link);
}

size_t connection_peer_unsent(const Peer *peer) {
    return connection_unsent((const Connection *)peer);
}

void connection_flush(Connection *connection) {
    size_t size = connection->peer.out.size;
    if (connection->peer.deaf || !connection->link)
        connection->peer.out.size = 0;
    if (!connection->peer.out.size)
        return;
    connection->transport->flush(connection->link);
    connection->bytes_flushed += size - connection->peer.out.size;
    connection->server->bytes_sent += size - connection->peer.out.size;
    // With many subscribers, each frees its buffer: malloc hands it to the next, still cached.
    if (!connection->peer.out.size)
        bytes_empty(&connection->peer.out,
                    connection->server->service.subscribers > FEW_SUBSCRIBERS ? 0 : size);
}

void connection_close(Connection *connection) {
    if (!connection->link)
        return;
    Server *server = connection->server;
    connection_flush(connection);
    connection->transport->close(connection->link);
    connection->link = NULL;
    server->open_connections--;
    peer_close(&connection->peer);

    Identity *identity = access_by_client(&server->access, connection->peer.client);
    if (identity) {
        identity->connected = false;
        identity->has_acted = connection->peer.has_acted;
        identity->events = connection->peer.told;
    }
    if (server->stopping)
        return;
    log_limited(&server->log, LOG_INFO, "client %u left", connection->peer.client);
    if (connection->peer.has_acted)
        service_tell_source(&server->service, connection->peer.client, "leave");
    server_wake(server);
}

void connection_drop(Peer *peer, const char *reason) {
    Connection *connection = (Connection *)peer;
    connection->dropped = true;
    connection->server->clients_dropped++;
    log_limited(&connection->server->log, LOG_WARNING, "dropped client %u (%s): %s",
                connection->peer.client, connection->address, reason);
    connection_close(connection);
}

bool connection_is_throttled(const Connection *connection, double now_s) {
    return connection->has_input && connection->link &&
           quota_is_spent(connection_quota((Connection *)connection), now_s);
}

bool connection_can_be_served(const Connection *connection, double now_s) {
    return connection->has_input && connection->link &&
           !connection_is_throttled(connection, now_s) && !connection->peer.awaited &&
           connection->peer.open_calls < MAX_OPEN_CALLS &&
           connection_unsent(connection) <= HOLD_CALLS_BYTES;
}

void connection_serve(Connection *connection, double now_s) {
    if (!peer_serve(&connection->peer)) {
        connection->has_input = false;
        set_reading(connection, true);
        return;
    }
    quota_charge_call(connection_quota(connection), now_s);
    connection->last_call_s = now_s;
}

void connection_call_ended(Peer *peer, const Call *call) {
    Connection *connection = (Connection *)peer;
    // A mistaken hello could have a secret anywhere in it.
    if (call->code != WIRE_OK)
        log_limited(&connection->server->log, LOG_DEBUG, "client %u: %s", call->client,
                    strcmp(call->method, "hello") == 0 ? "its hello failed" : call->error.message);
    server_wake(connection->server);
}

void connection_settle(Connection *connection) {
    if (!connection->link)
        return;
    connection_flush(connection);
    if (connection->ending && !connection->has_input && !connection->peer.open_calls &&
        !connection_unsent(connection))
        connection_close(connection);
}

void connection_check_deadlines(Connection *connection, double now_s) {
    if (!connection->link)
        return;
    const ServerOptions *options = &connection->server->options;
    size_t unsent = connection_unsent(connection);
    uint64_t taken = connection->bytes_flushed + connection->peer.out.size - unsent;
    if (!unsent || taken != connection->bytes_taken)
        connection->last_taken_s = now_s;
    connection->bytes_taken = taken;

    if (connection->ending && now_s - connection->last_call_s > LINGER_S)
        connection_close(connection);
    else if (connection->peer.deaf && ticks_on_clock(connection->server) &&
             now_s - connection->deaf_since_s > DEAF_S)
        peer_drop(&connection->peer, "it went %d s ago, and the rest of its calls are let go",
                  DEAF_S);
    else if (!connection->peer.admitted && now_s - connection->opened_s > HELLO_DEADLINE_S)
        peer_drop(&connection->peer, "it did not say hello within %d s", HELLO_DEADLINE_S);
    else if (now_s - connection->last_taken_s > options->max_stall_s)
        peer_drop(&connection->peer, "it has read nothing for %g s", options->max_stall_s);
}

void connection_free(Connection *connection) {
    peer_free(&connection->peer);
    free(connection);
}
