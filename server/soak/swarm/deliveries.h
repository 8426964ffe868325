// What the well-behaved clients were sent, to be set against the events in the server's session.
#pragma once

#include "session/read/session.h"

// Some events, in order. Zero to start.
typedef struct {
    uint64_t hash;
    uint32_t count;
} Digest;

void digest_add(Digest *digest, Span packed_event);

typedef struct Deliveries Deliveries;

Deliveries *deliveries_new(void);
void deliveries_free(Deliveries *deliveries);

// All that a client who asked for every event was sent of one tick.
void deliveries_add_tick(Deliveries *deliveries, uint32_t client, uint32_t tick, Digest digest);

// A client who watches the circle round its own agent is owed at least that agent's events, for as
// long as the agent is there. Returns a number for the two calls below.
size_t deliveries_follow(Deliveries *deliveries, uint32_t client, uint32_t agent,
                         uint32_t after_tick);
void deliveries_add_followed(Deliveries *deliveries, size_t following, Span packed_event);
// It should by now have them all up to this tick.
void deliveries_reach(Deliveries *deliveries, size_t following, uint32_t tick);

// Adds a `lost_event` to `failures` if any client's events are not the session's, and counts those
// by type. False if the session is damaged.
bool deliveries_judge(Deliveries *deliveries, Session *session, Doc *failures, Doc *counts,
                      Error *error);
