#include "daemon/limits/load.h"

#include "base/sort.h"
#include "daemon/server_state.h"
#include "daemon/ticks.h"

static const double LATE_S = 0.1;
static const double EVENTS_SMOOTHING = 0.125;

// The median, which a keyframe or a hiccup of the machine's does not move.
static double median_of(const double recent[LOAD_RECENT_TICKS]) {
    Sorted by_ns[LOAD_RECENT_TICKS];
    for (size_t i = 0; i < LOAD_RECENT_TICKS; i++)
        by_ns[i] = (Sorted){(uint64_t)(recent[i] * 1e9) * LOAD_RECENT_TICKS + i, i};
    sort_by_key(by_ns, LOAD_RECENT_TICKS);
    return recent[by_ns[LOAD_RECENT_TICKS / 2].item];
}

void load_add_tick(Load *load, double seconds, size_t event_bytes) {
    load->recent_s[load->ticks++ % LOAD_RECENT_TICKS] = seconds;
    load->usual_tick_s = median_of(load->recent_s);
    load->event_bytes += ((double)event_bytes - load->event_bytes) * EVENTS_SMOOTHING;
}

double load_of_ticks(const Server *server) {
    return ticks_on_clock(server) ? server->load.usual_tick_s * server->service.source->rate : 0;
}

double load_of_last_ticks(const Server *server) {
    const Load *load = &server->load;
    double seconds =
        fmin(load->recent_s[(load->ticks + LOAD_RECENT_TICKS - 1) % LOAD_RECENT_TICKS],
             load->recent_s[(load->ticks + LOAD_RECENT_TICKS - 2) % LOAD_RECENT_TICKS]);
    return ticks_on_clock(server) ? seconds * server->service.source->rate : 0;
}

bool load_is_shared(const Server *server) {
    return server->service.subscribed_games > 1;
}

double load_of_events(const Server *server) {
    if (!ticks_on_clock(server) || !load_is_shared(server))
        return 0;
    return server->load.event_bytes * server->service.source->rate * LOAD_BACKLOG_S /
           (double)server->options.max_backlog_bytes;
}

// Above real time, a late tick means only that the server is at its top speed.
bool load_is_late(const Server *server) {
    return ticks_on_clock(server) && server->service.speed <= 1 &&
           server_now_s() - server->clock.due_s > LATE_S;
}
