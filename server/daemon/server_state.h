// The server's state, which the files of the daemon share. All of it belongs to the loop's thread.
#pragma once

#include "api/clock.h"
#include "api/rpc.h"
#include "daemon/limits/access.h"
#include "daemon/log.h"
#include "daemon/pace.h"
#include "daemon/server.h"
#include "daemon/transport/connection.h"
#include "daemon/transport/tcp.h"
#include "daemon/web/web.h"

struct Server {
    Service service; // whose peers are Connections; closed ones stay until their calls have ended
    ServerOptions options;
    Access access;
    void (*keep_key)(Source *source, const ClientKey *key); // may be NULL
    LogAllowance log;

    uv_loop_t loop;
    uv_idle_t turn; // active while there is something to do
    uv_timer_t alarm, chores;
    uv_signal_t signals[3];
    Tcp *tcp;
    Web *web;
    char address[ADDRESS_BYTES], http_address[ADDRESS_BYTES];
    bool stopping, port_is_busy;
    double signalled_s;

    uint32_t open_connections;
    size_t next_served, next_framed, last_charged;

    LIST(OpenCall *) offloaded; // waiting
    bool working;
    uint64_t offloads;
    uv_work_t work;

    TickClock clock;
    double ticked_s;      // when the ticks last had their turn
    double game_called_s; // its last `alive`
    double overrun_told_s;
    uint64_t overruns_told;

    double started_s;
    Timings timings;
    double frames_s;
    double usual_tick_s;
    Pace pace;
    uint64_t frames_skipped, bytes_sent, clients_dropped;
};

static inline Connection *server_connection(const Server *server, size_t index) {
    return (Connection *)server->service.peers.items[index];
}

static inline double server_now_s(void) {
    return (double)uv_hrtime() / 1e9;
}
