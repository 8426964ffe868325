// What the files of the daemon share: the server's and each connection's state, and their parts.
#pragma once

#include "api/schema.h"
#include "api/stream.h"
#include "daemon/clock.h"
#include "daemon/limits/access.h"
#include "daemon/limits/input_quota.h"
#include "daemon/limits/load.h"
#include "daemon/log.h"
#include "daemon/server.h"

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
typedef struct Request Request;
typedef struct Tcp Tcp;
typedef struct Web Web;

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
    Ration ration;
    double calls_paid_s; // each call puts this later; it may run a little ahead of the clock
    uint32_t open_calls;
    Request *awaited;      // later calls wait for this one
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

// A Call, with what the server needs to answer it.
struct Request {
    Call call;
    Connection *connection;
    const SchemaEntry *method;
    Span number; // as the client packed it; empty for a notification
    CallWork work;
    void *work_context;
    double work_s;
};

struct Server {
    ServerOptions options;
    Schema *schema;
    Source *source;
    Access access;
    LogAllowance log;

    uv_loop_t loop;
    uv_idle_t turn; // active while there is something to do
    uv_timer_t alarm, chores;
    uv_signal_t signals[3];
    Tcp *tcp;
    Web *web;
    char address[ADDRESS_BYTES], http_address[ADDRESS_BYTES];
    bool stopping;
    double signalled_s;

    LIST(Connection *) connections; // closed ones stay until their calls have ended
    uint32_t open_connections, last_client;
    size_t next_served, next_stepped, next_framed, last_charged;

    LIST(Request *) offloaded; // waiting
    bool working;
    uint64_t offloads;
    uv_work_t work;

    Clock clock;
    double ticked_s; // when the ticks last had their turn
    bool paused;
    bool stepping; // some client's `step` has ticks to run
    double speed;
    Arena until_arena;
    const Doc *until; // the arguments of `resume`, while it waits for an event
    double overrun_told_s;
    uint64_t overruns_told;

    StreamHub *streams;
    uint32_t subscribers, subscribed_games; // at the last tick
    const char *standing_name;
    Bytes standing;

    double started_s;
    Timings timings;
    double frames_s;
    Load load;
    double recent_spawns; // in ticks' worth
    uint32_t greedy_callers;
    bool inputs_are_free; // some of those that wait were queued while the clock stood
    uint64_t calls, calls_failed, frames_sent, frames_skipped, bytes_sent, clients_dropped;
};

static inline double server_now_s(void) {
    return (double)uv_hrtime() / 1e9;
}

// server.c: has the loop take a turn soon.
void server_wake(Server *server);

// connection.c. These five are for transports. connection_open gives NULL if the server is full.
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

// rpc.c: serves one whole message of `values` tokens.
void rpc_serve(Connection *connection, Span message, uint64_t values);
// The size limit for the message that starts with these bytes.
size_t rpc_limit(const Connection *connection, Span start);
// Appends all of a notification but its one map.
void rpc_begin_notification(Bytes *out, const char *name);
// Only to a connection that expects notifications. `method` and `code` may be NULL and 0.
void rpc_notice(Connection *connection, const char *level, const char *text, const char *method,
                WireCode code);

// daemon_calls.c: false if the method is not one of the daemon's.
bool daemon_answer(Request *request);

typedef struct {
    double put_off_s;   // about what the frames would take that there was no time for
    size_t event_bytes; // of the tick, if anyone wanted them
} FramesOutcome;

// frames.c: after each tick; now, however slow the reader; and when one is owed and there is room,
// saying whether it did.
FramesOutcome frames_after_tick(Server *server);
void frames_send(Connection *connection);
bool frames_catch_up(Connection *connection);

// ticks.c: runs the ticks that are due or asked for, for about `slice_s`. True if more wait.
bool ticks_run(Server *server, double slice_s);
bool ticks_on_clock(const Server *server);
// When the next tick is due, if the clock is running no faster than real time; otherwise never.
double ticks_deadline_s(const Server *server);
// Also restarts the clock, and tells subscribers.
void ticks_set_clock(Server *server, bool paused, double speed, const char *cause);
// Answers a `step` at the present tick.
void ticks_end_step(Request *request);

// metrics.c
void metrics_add_stats(Server *server, Doc *result);
void metrics_write(Server *server, Bytes *out);

// tcp.c and web.c
Tcp *tcp_listen(Server *server, const struct sockaddr *address, int *port, Error *error);
void tcp_stop(Tcp *tcp);
// Sets `server->web`, which must be stopped and freed even if this fails.
bool web_listen(Server *server, const char *host, int *port, Error *error);
// Run the loop between these two.
void web_stop(Web *web);
void web_free(Web *web);
