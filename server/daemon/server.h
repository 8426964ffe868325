// The daemon: one libuv loop that keeps the clock, answers calls and streams frames, over TCP and
// WebSocket, for any Source.
#pragma once

#include "api/source.h"
#include "daemon/limits/quota.h"
#include "session/format/client_key.h"

#include <uv.h>

typedef struct {
    const char *bind;
    int port, http_port;    // 0 takes any free one
    bool no_viewer;         // no HTTP at all
    const Doc *allow_hosts; // a list of text, or NULL
    const char *token_file; // or NULL
    bool own_token;         // in place of a file: make up one, for this run
    bool lockstep, paused;
    bool waits_for_game; // the clock runs only while `alive` calls keep coming
    uint32_t max_connections;
    QuotaLimits limits;       // of each token that gives none of its own, or else of each client
    size_t max_backlog_bytes; // of events that a slow reader is owed
    double max_stall_s;       // for which a client may take nothing of what waits for it
} ServerOptions;

// Listens, but serves nothing until server_run. The options' texts must outlive it.
// After a failure, `*may_pass` says whether it was for a busy port or an address that is not up
// yet.
Server *server_new(const ServerOptions *options, bool *may_pass, Error *error);
// "HOST:PORT". The second is NULL if there is no viewer.
const char *server_address(const Server *server);
const char *server_http_address(const Server *server);
// NULL unless the options asked for one.
const char *server_own_token(const Server *server);
// Serves until a signal or server_stop. Every call has ended when it returns. Call it once at most.
void server_run(Server *server, Source *source);
// On the loop: closes everything, so that server_run returns once the work in hand is done.
void server_stop(Server *server);
void server_free(Server *server);

// The rest is for the source.
uv_loop_t *server_loop(Server *server);
// Has the loop take a turn soon.
void server_wake(Server *server);
// The clients of the session that is being resumed can come back with these keys. `keep` is told of
// each of them, and of every later one.
void server_keep_keys(Server *server, const ClientKey *keys, size_t count,
                      void (*keep)(Source *source, const ClientKey *key));
// Sends frames for a scene that has changed between ticks.
void server_publish(Server *server);
// Sends a notification to every client that has said hello or subscribed. A `standing` one is also
// sent to later subscribers, until another of that name is announced.
void server_announce(Server *server, const char *name, const Doc *fields, bool standing);
