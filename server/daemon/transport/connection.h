// One client's connection, whatever carries its bytes. All of it belongs to the loop's thread.
#pragma once

#include "api/schema.h"
#include "api/source.h"
#include "api/stream.h"
#include "daemon/limits/input_quota.h"
#include "proto/wire.h"

enum {
    MAX_MESSAGE_BYTES = 1 << 20,
    MAX_MESSAGE_VALUES = 1 << 18,

    MAX_OPEN_CALLS = 8,              // of one connection, being answered off the loop
    SKIP_FRAMES_BYTES = 256 << 10,   // unsent, past which frames are left out
    HOLD_CALLS_BYTES = 4 << 20,      // unsent, past which calls wait
    READ_AHEAD_BYTES = 256 << 10,    // of calls that wait, past which the socket is not read
    SOCKET_BUFFER_BYTES = 256 << 10, // kept small, so that a slow reader's frames are fresh
    HELLO_DEADLINE_S = 10,
    LINGER_S = 2, // for last replies, once a connection is ending
    DEAF_S = 5,   // for the calls of a client that has gone, while the clock runs
    ADDRESS_BYTES = 72,
};

typedef struct Connection Connection;
typedef struct OpenCall OpenCall;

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
    Server *server;
    const Transport *transport;
    void *link; // NULL once closed
    char peer[ADDRESS_BYTES];
    double opened_s;

    uint32_t client;
    bool admitted; // may make calls
    Role role;
    bool greeted;   // has said hello or subscribed, so it expects notifications
    bool has_acted; // the world knows of it

    Bytes in;
    size_t in_used;
    WireScan scan;
    size_t message_limit;
    bool has_input; // `in` may hold a whole message
    bool not_reading;
    InputQuota quota;
    double calls_paid_s; // each call puts this later; it may run a little ahead of the clock
    uint32_t open_calls;
    OpenCall *awaited;     // later calls wait for this one
    uint64_t offloaded_at; // in the server's count of offloads

    Bytes out;
    uint64_t bytes_flushed, bytes_taken;
    double last_taken_s;
    bool deaf; // writing has failed, but what it sent is still served
    double deaf_since_s;
    bool dropped;
    bool ending;        // no more input will come
    double last_call_s; // or when it began to end, if later

    Stream *stream; // NULL unless subscribed
    uint32_t every_ticks, ticks_unsent;
    bool owes_frame;
    uint32_t steps_left; // of the `step` that is awaited
};

// These five are for transports. connection_open gives NULL if the server is full.
Connection *connection_open(Server *server, const Transport *transport, void *link,
                            const char *peer);
void connection_received(Connection *connection, Span bytes);
void connection_input_ended(Connection *connection);
void connection_output_failed(Connection *connection);
// Closes it for breaking a limit or the protocol, and tells it and the log why.
void connection_drop(Connection *connection, const char *format, ...) PRINTF_LIKE(2, 3);

void connection_close(Connection *connection);
// Serves nothing more from it, and closes it once its replies have left.
void connection_finish(Connection *connection);
bool connection_can_be_served(const Connection *connection, double now_s);
// Whether it has calls that wait only because it has made too many in the last moment.
bool connection_is_throttled(const Connection *connection, double now_s);
// Serves its next message, if that is whole.
void connection_serve(Connection *connection, double now_s);
size_t connection_unsent(const Connection *connection);
void connection_flush(Connection *connection);
// Flushes its output, and closes it if it has ended.
void connection_settle(Connection *connection);
void connection_check_deadlines(Connection *connection, double now_s);
void connection_free(Connection *connection);
