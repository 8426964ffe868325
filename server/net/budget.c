#include "net/budget.h"

#include "net/server_state.h"

static const double INPUTS_SHARE = 0.25; // of a tick's period, for all clients together
static const double EVENT_BYTE_S = 2e-9; // to hold, frame and send one byte to one subscriber
static const double LATE_S = 0.1;
// What an agent costs is known only some ticks after it comes, so past a first burst the world may
// grow only slowly enough for budget_load to keep up.
enum { SPAWNS_AT_ONCE = 256, SPAWNS_A_TICK = 8, AGENTS_FOR_EACH_MORE = 32 };
enum { RECENT_TICKS = 7, GREEDY_PARTS = 64 };

// A client's inputs come in runs, so the search starts at the last one found.
static Ration *ration_of(Server *server, uint32_t client) {
    size_t count = server->connections.count;
    for (size_t i = 0; i < count; i++) {
        size_t at = (server->last_charged + i) % count;
        Connection *connection = server->connections.items[at];
        if (connection->client == client && connection->link) {
            server->last_charged = at;
            return &connection->ration;
        }
    }
    return NULL;
}

void budget_charge(Server *server, uint32_t client, double seconds, size_t event_bytes) {
    Ration *ration = ration_of(server, client);
    if (ration)
        ration->cost_s += seconds + (double)event_bytes * server->subscribers * EVENT_BYTE_S;
}

void budget_charge_spawn(Server *server, uint32_t client, uint32_t agents) {
    double a_tick = SPAWNS_A_TICK + (double)agents / AGENTS_FOR_EACH_MORE;
    double most = fmax(1, SPAWNS_AT_ONCE / a_tick);
    server->recent_spawns += 1 / a_tick;
    Ration *ration = ration_of(server, client);
    if (ration && server->recent_spawns >= most)
        ration->held = true;
    server->recent_spawns = fmin(server->recent_spawns, most);
}

double budget_load(const Server *server) {
    return ticks_on_clock(server) ? server->usual_tick_s * server->source->rate : 0;
}

// Faster than real time, running late is only running flat out.
bool budget_is_late(const Server *server) {
    return ticks_on_clock(server) && server->speed <= 1 &&
           server_now_s() - server->clock.due_s > LATE_S;
}

// The median, which a keyframe or a hiccup of the machine's does not move.
static double usual_tick_s(const Timings *timings) {
    float sorted[RECENT_TICKS] = {0};
    for (size_t i = 0; i < RECENT_TICKS && i < timings->count; i++) {
        float ms = timings->ms[(timings->count - 1 - i) % TIMINGS_KEPT];
        size_t at = i;
        for (; at > 0 && sorted[at - 1] < ms; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = ms;
    }
    return sorted[RECENT_TICKS / 2] / 1000.0;
}

// The greedy divide the budget evenly. Anyone who needs less than one of them never notices.
void budget_renew(Server *server) {
    server->usual_tick_s = usual_tick_s(&server->timings);
    server->recent_spawns = fmax(0, server->recent_spawns - 1);
    double budget_s = INPUTS_SHARE / server->source->rate;
    uint32_t greedy = 0;
    for (size_t i = 0; i < server->connections.count; i++) {
        const Ration *ration = &server->connections.items[i]->ration;
        greedy += ration_is_spent(ration) || ration->cost_s > budget_s / GREEDY_PARTS;
    }
    bool late = budget_is_late(server);
    for (size_t i = 0; i < server->connections.count; i++)
        ration_renew(&server->connections.items[i]->ration, budget_s / fmax(greedy, 1), late);
}
