// The server's state, which the files of the daemon share. All of it belongs to the loop's thread.
#pragma once

#include "daemon/clock.h"
#include "daemon/limits/access.h"
#include "daemon/limits/load.h"
#include "daemon/log.h"
#include "daemon/server.h"
#include "daemon/transport/rpc.h"
#include "daemon/transport/tcp.h"
#include "daemon/web/web.h"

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

    LIST(OpenCall *) offloaded; // waiting
    bool working;
    uint64_t offloads;
    uv_work_t work;

    TickClock clock;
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
