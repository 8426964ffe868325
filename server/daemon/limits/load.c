#include "daemon/limits/load.h"

#include "daemon/server_state.h"

static const double LATE_S = 0.1;
static const double EVENTS_SMOOTHING = 0.125;

// The median, which a keyframe or a hiccup of the machine's does not move.
static double median_of(const double recent[LOAD_RECENT_TICKS]) {
    double sorted[LOAD_RECENT_TICKS];
    for (size_t i = 0; i < LOAD_RECENT_TICKS; i++) {
        size_t at = i;
        for (; at > 0 && sorted[at - 1] < recent[i]; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = recent[i];
    }
    return sorted[LOAD_RECENT_TICKS / 2];
}

void load_add_tick(Load *load, double seconds, size_t event_bytes) {
    load->recent_s[load->ticks++ % LOAD_RECENT_TICKS] = seconds;
    load->usual_tick_s = median_of(load->recent_s);
    load->event_bytes += ((double)event_bytes - load->event_bytes) * EVENTS_SMOOTHING;
}

double load_of_ticks(const Server *server) {
    return ticks_on_clock(server) ? server->load.usual_tick_s * server->source->rate : 0;
}

double load_of_last_ticks(const Server *server) {
    const Load *load = &server->load;
    double seconds =
        fmin(load->recent_s[(load->ticks + LOAD_RECENT_TICKS - 1) % LOAD_RECENT_TICKS],
             load->recent_s[(load->ticks + LOAD_RECENT_TICKS - 2) % LOAD_RECENT_TICKS]);
    return ticks_on_clock(server) ? seconds * server->source->rate : 0;
}

bool load_is_shared(const Server *server) {
    return server->subscribed_games > 1;
}

double load_of_events(const Server *server) {
    if (!ticks_on_clock(server) || !load_is_shared(server))
        return 0;
    return server->load.event_bytes * server->source->rate * LOAD_BACKLOG_S /
           (double)server->options.max_backlog_bytes;
}

// Faster than real time, running late is only running flat out.
bool load_is_late(const Server *server) {
    return ticks_on_clock(server) && server->speed <= 1 &&
           server_now_s() - server->clock.due_s > LATE_S;
}
