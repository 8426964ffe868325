// One client's connection, whatever carries its bytes. All of it belongs to the loop's thread.
#pragma once

#include "api/peer.h"
#include "daemon/limits/quota.h"

enum {
    MAX_OPEN_CALLS = 8,              // of one connection, being answered off the loop
    HOLD_CALLS_BYTES = 4 << 20,      // unsent, past which calls wait
    READ_AHEAD_BYTES = 256 << 10,    // of calls that wait, past which the socket is not read
    SOCKET_BUFFER_BYTES = 256 << 10, // kept small, so that a slow reader's frames are fresh
    HELLO_DEADLINE_S = 10,
    LINGER_S = 2, // for last replies, once a connection is ending
    DEAF_S = 5,   // for the calls of a client that has gone, while the clock runs
    ADDRESS_BYTES = 72,
};

typedef struct Connection Connection;

// What carries a connection's bytes. It takes them from the connection's `out`.
typedef struct {
    void (*flush)(void *link);
    // Bytes taken from `out` that the system has not yet accepted.
    size_t (*unsent)(void *link);
    void (*set_reading)(void *link, bool reading);
    // The link forgets the connection, and frees itself in its own time.
    void (*close)(void *link);
} Transport;

struct Connection {
    Peer peer;
    Server *server;
    const Transport *transport;
    void *link; // NULL once closed
    char address[ADDRESS_BYTES];
    double opened_s;

    bool has_input; // `in` may hold a whole message
    bool not_reading;
    Quota *shared_quota; // its token's; NULL if it has none
    Quota own_quota;
    uint64_t offloaded_at; // in the server's count of offloads

    uint64_t bytes_flushed, bytes_taken;
    double last_taken_s;
    double deaf_since_s;
    bool dropped;
    bool ending;        // no more input will come
    double last_call_s; // or when it began to end, if later
};

static inline Quota *connection_quota(Connection *connection) {
    return connection->shared_quota ? connection->shared_quota : &connection->own_quota;
}

// These four are for transports. connection_open gives NULL if the server is full.
Connection *connection_open(Server *server, const Transport *transport, void *link,
                            const char *peer);
void connection_received(Connection *connection, Span bytes);
void connection_input_ended(Connection *connection);
void connection_output_failed(Connection *connection);

// These three are for the Shell.
size_t connection_peer_unsent(const Peer *peer);
void connection_drop(Peer *peer, const char *reason);
void connection_call_ended(Peer *peer, const Call *call);

void connection_close(Connection *connection);
// Serves nothing more from it, and closes it once its replies have left.
void connection_finish(Connection *connection);
bool connection_can_be_served(const Connection *connection, double now_s);
// Whether it has calls that wait only because its quota is spent for the moment.
bool connection_is_throttled(const Connection *connection, double now_s);
// Serves its next message, if that is whole.
void connection_serve(Connection *connection, double now_s);
size_t connection_unsent(const Connection *connection);
void connection_flush(Connection *connection);
// Flushes its output, and closes it if it has ended.
void connection_settle(Connection *connection);
void connection_check_deadlines(Connection *connection, double now_s);
void connection_free(Connection *connection);
