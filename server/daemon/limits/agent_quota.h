// Counts each token's agents, to refuse a spawn past its quota. They are counted in the world
// itself, so a count outlasts a connection, a `load` and a reload.
#pragma once

#include "base/list.h"
#include "daemon/limits/quota.h"
#include "sim/sim.h"

// A client that has, or may have, agents.
typedef struct {
    uint32_t client;
    Quota *shared; // its token's, or NULL
    size_t agents;
} Owner;

// Zero to start.
typedef struct {
    LIST(Owner) owners; // by client
    uint32_t counted_tick;
    bool counted;
} AgentQuota;

// Notes whose quota a client's agents count against.
void agent_quota_enrol(AgentQuota *quota, uint32_t client, Quota *shared);
// How many agents count against a client's quota.
size_t agent_quota_used(AgentQuota *quota, const World *world, uint32_t client, Quota *shared);
// Notes a spawn that has been queued.
void agent_quota_add(AgentQuota *quota, uint32_t client, Quota *shared);
void agent_quota_free(AgentQuota *quota);
