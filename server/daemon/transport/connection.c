// One client's bytes, whatever carries them: cutting input into messages, and the limits that keep
// a slow or greedy client from costing anyone else.
#include "daemon/transport/connection.h"

#include "base/assert.h"
#include "daemon/server_state.h"
#include "daemon/ticks.h"

#include <stdio.h>
#include <string.h>

// A buffer that one large message has grown past this is given back.
enum { KEPT_BUFFER_BYTES = 2 << 20 };
enum { FEW_SUBSCRIBERS = 16 };
// A client may make at once as many calls as its rate allows in this time.
static const double BURST_S = 0.25;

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
    *connection =
        (Connection){.server = server,
                     .transport = transport,
                     .link = link,
                     .opened_s = server_now_s(),
                     .client = ++server->last_client,
                     .admitted = !access_needs_token(&server->access),
                     .role = access_needs_token(&server->access) ? ROLE_OBSERVER : ROLE_ADMIN,
                     .quota = {.allowed = load_is_late(server) ? 1 : INPUT_QUOTA_FIRST},
                     .message_limit = MAX_MESSAGE_BYTES};
    connection->last_taken_s = connection->opened_s;
    snprintf(connection->peer, sizeof connection->peer, "%s", peer);
    LIST_PUSH(server->connections, connection);
    server->open_connections++;
    log_limited(&server->log, LOG_INFO, "client %u connected from %s", connection->client, peer);
    return connection;
}

static void set_reading(Connection *connection, bool reading) {
    if (connection->link && connection->not_reading == reading) {
        connection->not_reading = !reading;
        connection->transport->set_reading(connection->link, reading);
    }
}

static void discard_used_input(Connection *connection) {
    Bytes *in = &connection->in;
    ASSERT(connection->in_used <= in->size);
    in->size -= connection->in_used;
    if (connection->in_used)
        memmove(in->data, in->data + connection->in_used, in->size);
    connection->in_used = 0;
}

void connection_received(Connection *connection, Span bytes) {
    if (connection->ending || !bytes.size)
        return;
    if (connection->in_used > READ_AHEAD_BYTES)
        discard_used_input(connection);
    bytes_add(&connection->in, bytes.data, bytes.size);
    connection->has_input = true;
    if (connection->in.size - connection->in_used - connection->scan.size > READ_AHEAD_BYTES)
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
    if (!connection->deaf)
        connection->deaf_since_s = server_now_s();
    connection->deaf = true;
    server_wake(connection->server);
}

void connection_finish(Connection *connection) {
    connection_input_ended(connection);
    connection->has_input = false;
}

size_t connection_unsent(const Connection *connection) {
    if (!connection->link || connection->deaf)
        return 0;
    return connection->out.size + connection->transport->unsent(connection->link);
}

void connection_flush(Connection *connection) {
    size_t size = connection->out.size;
    if (connection->deaf || !connection->link)
        connection->out.size = 0;
    if (!connection->out.size)
        return;
    connection->transport->flush(connection->link);
    connection->bytes_flushed += size - connection->out.size;
    connection->server->bytes_sent += size - connection->out.size;
    // With many subscribers, each frees its buffer: malloc hands it to the next, still cached.
    if (!connection->out.size)
        bytes_empty(&connection->out, connection->server->subscribers > FEW_SUBSCRIBERS ? 0 : size);
}

void connection_close(Connection *connection) {
    if (!connection->link)
        return;
    Server *server = connection->server;
    connection_flush(connection);
    connection->transport->close(connection->link);
    connection->link = NULL;
    server->open_connections--;
    stream_free(connection->stream);
    connection->stream = NULL;
    if (connection->steps_left)
        ticks_end_step(connection->awaited);

    Identity *identity = access_by_client(&server->access, connection->client);
    if (identity) {
        identity->connected = false;
        identity->has_acted = connection->has_acted;
    }
    if (server->stopping)
        return;
    log_limited(&server->log, LOG_INFO, "client %u left", connection->client);
    if (connection->has_acted && server->source->class->client_changed)
        server->source->class->client_changed(server->source, connection->client, "leave");
    server_wake(server);
}

void connection_drop(Connection *connection, const char *format, ...) {
    if (!connection->link)
        return;
    char reason[256];
    va_list args;
    va_start(args, format);
    vsnprintf(reason, sizeof reason, format, args);
    va_end(args);
    connection->dropped = true;
    connection->server->clients_dropped++;
    log_limited(&connection->server->log, LOG_WARNING, "dropped client %u (%s): %s",
                connection->client, connection->peer, reason);
    rpc_notice(connection, "error", reason, NULL, WIRE_OK);
    connection_close(connection);
}

bool connection_is_throttled(const Connection *connection, double now_s) {
    return connection->has_input && connection->link && connection->calls_paid_s - now_s > BURST_S;
}

bool connection_can_be_served(const Connection *connection, double now_s) {
    return connection->has_input && connection->link &&
           !connection_is_throttled(connection, now_s) && !connection->awaited &&
           connection->open_calls < MAX_OPEN_CALLS &&
           (!input_quota_is_spent(&connection->quota) || !ticks_on_clock(connection->server)) &&
           connection_unsent(connection) <= HOLD_CALLS_BYTES;
}

// Only a list (fixarray, array 16 or array 32) can be a message, so one byte can refuse the rest.
static bool starts_like_a_message(Span input) {
    return (input.data[0] & 0xf0) == 0x90 || input.data[0] == 0xdc || input.data[0] == 0xdd;
}

static WireStatus scan(Connection *connection, Span input) {
    if (!starts_like_a_message(input))
        return WIRE_MALFORMED;
    WireStatus status =
        wire_scan(&connection->scan, input.data, input.size, connection->message_limit);
    if (status != WIRE_TOO_LARGE || connection->message_limit > MAX_MESSAGE_BYTES)
        return status;
    connection->message_limit = rpc_limit(connection, input);
    return wire_scan(&connection->scan, input.data, input.size, connection->message_limit);
}

static void wait_for_input(Connection *connection) {
    discard_used_input(connection);
    if (!connection->in.size && connection->in.capacity > KEPT_BUFFER_BYTES)
        bytes_free(&connection->in);
    connection->has_input = false;
    set_reading(connection, true);
}

void connection_serve(Connection *connection, double now_s) {
    Span input = {connection->in.data + connection->in_used,
                  connection->in.size - connection->in_used};
    switch (input.size ? scan(connection, input) : WIRE_PARTIAL) {
    case WIRE_PARTIAL: wait_for_input(connection); return;
    case WIRE_MALFORMED:
        connection_drop(connection, input.size >= 4 && memcmp(input.data, "GET ", 4) == 0
                                        ? "this port speaks MessagePack-RPC; the viewer has its own"
                                        : "it sent something that is not MessagePack-RPC");
        return;
    case WIRE_TOO_DEEP:
        connection_drop(connection, "a message nests more than %d deep", WIRE_MAX_DEPTH);
        return;
    case WIRE_TOO_LARGE:
        connection_drop(connection, "a message is over the limit of %zu MiB",
                        connection->message_limit >> 20);
        return;
    case WIRE_WHOLE: break;
    }
    input.size = connection->scan.size;
    uint64_t values = connection->scan.values;
    connection->scan.size = connection->scan.values = 0;
    connection->message_limit = MAX_MESSAGE_BYTES;
    connection->in_used += input.size;

    connection->calls_paid_s =
        fmax(connection->calls_paid_s, now_s) + 1 / connection->server->options.max_calls_per_s;
    connection->last_call_s = now_s;
    rpc_serve(connection, input, values);
}

void connection_settle(Connection *connection) {
    if (!connection->link)
        return;
    connection_flush(connection);
    if (connection->ending && !connection->has_input && !connection->open_calls &&
        !connection_unsent(connection))
        connection_close(connection);
}

void connection_check_deadlines(Connection *connection, double now_s) {
    if (!connection->link)
        return;
    const ServerOptions *options = &connection->server->options;
    size_t unsent = connection_unsent(connection);
    uint64_t taken = connection->bytes_flushed + connection->out.size - unsent;
    if (!unsent || taken != connection->bytes_taken)
        connection->last_taken_s = now_s;
    connection->bytes_taken = taken;

    if (connection->ending && now_s - connection->last_call_s > LINGER_S)
        connection_close(connection);
    else if (connection->deaf && ticks_on_clock(connection->server) &&
             now_s - connection->deaf_since_s > DEAF_S)
        connection_drop(connection, "it went %d s ago, and the rest of its calls are let go",
                        DEAF_S);
    else if (!connection->admitted && now_s - connection->opened_s > HELLO_DEADLINE_S)
        connection_drop(connection, "it did not say hello within %d s", HELLO_DEADLINE_S);
    else if (now_s - connection->last_taken_s > options->max_stall_s)
        connection_drop(connection, "it has read nothing for %g s", options->max_stall_s);
}

void connection_free(Connection *connection) {
    ASSERT(!connection->link && !connection->open_calls);
    bytes_free(&connection->in);
    bytes_free(&connection->out);
    free(connection);
}
