// What the swarm's files share: one run's state, its clients, and the means to write calls.
#pragma once

#include "api/schema.h"
#include "base/random.h"
#include "soak/swarm/deliveries.h"
#include "soak/swarm/server_process.h"
#include "soak/swarm/socket.h"
#include "soak/swarm/swarm.h"

// Whatever is owed for this long, a reply or a clean stop, is taken never to come.
enum { SWARM_PATIENCE_S = 20 };
enum { SWARM_PLACES = 256, SWARM_TOKEN_LETTERS = 32 };
enum { TOKEN_OBSERVER, TOKEN_GAME, TOKEN_MISBEHAVING, SWARM_TOKENS };

typedef struct {
    uint64_t visits, calls, frames, events, pauses; // of the well-behaved
    double slowest_reply_s;
    uint64_t bad_visits, bad_bytes;
} SwarmCounts;

typedef struct {
    const Defs *defs;
    const Schema *schema;
    uv_loop_t loop;
    ServerProcess daemon;
    char tokens[SWARM_TOKENS][SWARM_TOKEN_LETTERS + 1];
    Vec3 places[SWARM_PLACES]; // on the floor
    double longest_visit_s;
    double max_stall_s; // the daemon's limit
    bool leaving;       // no new visit begins
    bool out_of_sockets;
    uint32_t tick; // the latest that the daemon has told of

    Deliveries *deliveries;
    SwarmCounts counts;
    Doc *failures;
    Arena scratch; // lasts for one turn of one client
    Bytes out;
} Swarm;

static inline double swarm_now_s(void) {
    return (double)uv_hrtime() / 1e9;
}

// Only the first of each check is kept.
void swarm_fail(Swarm *swarm, const char *check, const char *format, ...) PRINTF_LIKE(3, 4);
// Fills in the port: the HTTP one if `to_http`. NULL, which ends the soak, if it cannot.
SwarmSocket *swarm_connect(Swarm *swarm, SwarmSocketOptions options, bool to_http);
// An empty map in the scratch arena.
Doc *swarm_args(Swarm *swarm);
Vec3 swarm_place(const Swarm *swarm, Random *random);
// Appends a call to `swarm->out`; or, with the number 0, a notification. `args` may be NULL.
void swarm_pack(Swarm *swarm, uint32_t number, const char *method, const Doc *args);
// Sends `swarm->out`, and empties it.
void swarm_send(Swarm *swarm, SwarmSocket *link);

// Each sort of client visits again and again. Its turn gives whether it is connected, and once the
// swarm is leaving it ends its visit. `index` counts from 0 over both sorts.
typedef struct GoodClient GoodClient;
GoodClient *good_client_new(Swarm *swarm, uint64_t seed, uint32_t index);
bool good_client_turn(GoodClient *client, double now_s);
void good_client_free(GoodClient *client);

typedef struct BadClient BadClient;
BadClient *bad_client_new(Swarm *swarm, uint64_t seed, uint32_t index);
bool bad_client_turn(BadClient *client, double now_s);
void bad_client_free(BadClient *client);

// Whether that client uses a WebSocket. The HTTP port holds only a few hundred.
static inline bool swarm_uses_websocket(uint32_t index) {
    return index % 7 == 3 && index < 700;
}
