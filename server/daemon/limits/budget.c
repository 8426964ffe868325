#include "daemon/limits/budget.h"

#include "daemon/server_state.h"
#include "daemon/ticks.h"

// Of the server's time, for all clients together.
static const double INPUTS_SHARE = 0.25, CALLS_SHARE = 0.2;
static const double EVENT_BYTE_S = 2e-9; // to hold, frame and send one byte to one subscriber
// What one client's inputs may risk in a tick: of its period, and of another client's backlog.
static const double RISKED_PERIOD = 0.5, RISKED_BACKLOG = 1.0 / 16;
// The inputs of clients below admin take at least this long to fill another's backlog.
static const double BACKLOG_LASTS_S = 60;
// Past this load, or while late, those who make dear calls wait; but never for longer than this.
static const double BUSY_LOAD = 0.4, LONGEST_WAIT_S = 2;
// What an agent costs is known only some ticks after it comes, so past a first burst the world may
// grow only slowly enough for the load to be seen.
enum { SPAWNS_AT_ONCE = 256, SPAWNS_A_TICK = 8, AGENTS_FOR_EACH_MORE = 32 };
enum { GREEDY_PARTS = 64 };

// A client's inputs come in runs, so the search starts at the last one found.
static Connection *connection_of(Server *server, uint32_t client) {
    size_t count = server->service.peers.count;
    for (size_t i = 0; i < count; i++) {
        size_t at = (server->last_charged + i) % count;
        Connection *connection = server_connection(server, at);
        if (connection->peer.client == client && connection->link) {
            server->last_charged = at;
            return connection;
        }
    }
    return NULL;
}

static bool must_spare_backlogs(const Connection *connection) {
    return connection->peer.role != ROLE_ADMIN &&
           connection->server->service.subscribers > (connection->peer.stream != NULL);
}

void budget_charge(Server *server, uint32_t client, double seconds, size_t event_bytes) {
    Connection *connection = connection_of(server, client);
    if (!connection)
        return;
    connection->quota.applying_s += seconds;
    if (server->inputs_are_free || !ticks_on_clock(server))
        return;
    double byte_s = server->service.subscribers * EVENT_BYTE_S;
    if (must_spare_backlogs(connection))
        byte_s = fmax(byte_s,
                      INPUTS_SHARE * BACKLOG_LASTS_S / (double)server->options.max_backlog_bytes);
    connection->quota.telling_s += (double)event_bytes * byte_s;
}

void budget_reserve(Server *server, uint32_t client, size_t event_bytes) {
    Connection *connection = connection_of(server, client);
    if (!connection)
        return;
    double bytes = (double)(connection->quota.reserved_bytes += event_bytes);
    connection->quota.held |=
        bytes * server->service.subscribers * EVENT_BYTE_S * server->service.source->rate >
            RISKED_PERIOD ||
        (must_spare_backlogs(connection) &&
         bytes > RISKED_BACKLOG * (double)server->options.max_backlog_bytes);
}

void budget_charge_spawn(Server *server, uint32_t client, uint32_t agents) {
    double a_tick = SPAWNS_A_TICK + (double)agents / AGENTS_FOR_EACH_MORE;
    double most = fmax(1, SPAWNS_AT_ONCE / a_tick);
    server->recent_spawns += 1 / a_tick;
    Connection *connection = connection_of(server, client);
    if (connection && server->recent_spawns >= most)
        connection->quota.held = true;
    server->recent_spawns = fmin(server->recent_spawns, most);
}

// One greedy caller alone may have whatever time the ticks leave.
void budget_charge_calls(Server *server, uint32_t client, double seconds) {
    Connection *connection = connection_of(server, client);
    if (!connection)
        return;
    connection->quota.answering_s += seconds;
    if (server->greedy_callers < 2 || (load_of_ticks(server) < BUSY_LOAD && !load_is_late(server)))
        return;
    double now_s = server_now_s(), owed_s = seconds * server->greedy_callers / CALLS_SHARE;
    connection->calls_paid_s =
        fmin(fmax(connection->calls_paid_s, now_s) + owed_s, now_s + LONGEST_WAIT_S);
}

// The greedy divide a budget evenly. Anyone who needs less than one of them never notices.
void budget_renew(Server *server) {
    server->recent_spawns = fmax(0, server->recent_spawns - 1);
    double period_s = 1.0 / server->service.source->rate, budget_s = INPUTS_SHARE * period_s;
    double now_s = server_now_s();
    uint32_t greedy = 0;
    server->greedy_callers = 0;
    server->inputs_are_free = false;
    for (size_t i = 0; i < server->service.peers.count; i++) {
        const Connection *connection = server_connection(server, i);
        const InputQuota *quota = &connection->quota;
        greedy +=
            input_quota_is_spent(quota) || input_quota_cost_s(quota) > budget_s / GREEDY_PARTS;
        server->greedy_callers += connection_is_throttled(connection, now_s) ||
                                  connection->peer.open_calls ||
                                  quota->answering_s > period_s / GREEDY_PARTS;
    }
    bool late = load_is_late(server);
    for (size_t i = 0; i < server->service.peers.count; i++)
        input_quota_renew(&server_connection(server, i)->quota, budget_s / fmax(greedy, 1), late);
}
