#include "daemon/limits/agent_quota.h"

#include "sim/state/world.h"

#include <string.h>

// Where a client is, or would go.
static size_t place_of(const AgentQuota *quota, uint32_t client) {
    size_t low = 0, high = quota->owners.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (quota->owners.items[middle].client < client)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Owner *owner_of(AgentQuota *quota, uint32_t client) {
    size_t at = place_of(quota, client), count = quota->owners.count;
    if (at == count || quota->owners.items[at].client != client) {
        Owner *owners = LIST_RESERVE(quota->owners, count + 1);
        memmove(owners + at + 1, owners + at, (count - at) * sizeof *owners);
        owners[at] = (Owner){client};
        quota->owners.count++;
    }
    return &quota->owners.items[at];
}

void agent_quota_enrol(AgentQuota *quota, uint32_t client, Quota *shared) {
    Owner *owner = owner_of(quota, client);
    if (owner->shared == shared)
        return;
    if (owner->shared)
        owner->shared->agents -= owner->agents;
    if (shared)
        shared->agents += owner->agents;
    owner->shared = shared;
}

// Once in a tick, and only if someone spawns. Owners that have none left are forgotten.
static void count_agents(AgentQuota *quota, const World *world) {
    for (size_t i = 0; i < quota->owners.count; i++) {
        Owner *owner = &quota->owners.items[i];
        owner->agents = 0;
        if (owner->shared)
            owner->shared->agents = 0;
    }
    AGENT_EACH(slot, world) {
        Owner *owner =
            world->agents[slot].owner ? owner_of(quota, world->agents[slot].owner) : NULL;
        if (owner)
            owner->agents++;
        if (owner && owner->shared)
            owner->shared->agents++;
    }
    size_t kept = 0;
    for (size_t i = 0; i < quota->owners.count; i++)
        if (quota->owners.items[i].agents)
            quota->owners.items[kept++] = quota->owners.items[i];
    quota->owners.count = kept;
}

size_t agent_quota_used(AgentQuota *quota, const World *world, uint32_t client, Quota *shared) {
    if (!quota->counted || quota->counted_tick != sim_tick(world))
        count_agents(quota, world);
    quota->counted = true;
    quota->counted_tick = sim_tick(world);
    agent_quota_enrol(quota, client, shared);
    return shared ? shared->agents : owner_of(quota, client)->agents;
}

void agent_quota_add(AgentQuota *quota, uint32_t client, Quota *shared) {
    owner_of(quota, client)->agents++;
    if (shared)
        shared->agents++;
}

void agent_quota_free(AgentQuota *quota) {
    LIST_FREE(quota->owners);
}
