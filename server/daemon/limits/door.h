// Holds the calls that change a live world to their clients' quotas. Nothing that has been let in
// is ever taken out again.
#pragma once

#include "api/source.h"
#include "daemon/limits/agent_quota.h"

typedef struct {
    uint32_t client;
    uint32_t events; // the tick's, up to and with this input's
    bool sends;      // a message, whose event comes later
} AppliedInput;

typedef struct {
    uint32_t client;
    double bytes;
} Reckoning;

// Set the first three, and zero the rest, to start.
typedef struct {
    Server *server;
    World *world;
    double
        max_load; // the share of its period past which a tick takes no more spawns; may be infinite

    AgentQuota agents;
    LIST(Reckoning) reckoned; // events charged in advance, since the last tick
    LIST(AppliedInput) applied;
    bool queued_off_clock; // some of the inputs that wait came while the clock stood, and are free
    Bytes packed;
} Door;

// Submits a call to the world, or refuses it. It does not end the call.
void door_submit(Door *door, Call *call);
// For SimProfile's `applied`; `context` is the Door.
void door_note_applied(void *context, uint32_t client, const char *method);
// After a tick: charges its inputs for the events that they caused.
void door_charge(Door *door);
void door_free(Door *door);
