// How many of the agents that each connection has spawned are still in the world, or on their way.
#pragma once

#include "base/list.h"
#include "sim/sim.h"

typedef struct {
    uint32_t client;
    LIST(uint32_t) ids;
    uint32_t tick;  // of the latest spawn
    size_t earlier; // how many of `ids` are from before that tick, and so may have gone
} Spawner;

// Set `most`, and zero the rest, to start.
typedef struct {
    size_t most;
    LIST(Spawner) spawners;
} SpawnQuota;

bool spawn_quota_allows(SpawnQuota *quota, const World *world, uint32_t client);
// After spawn_quota_allows, in the same tick.
void spawn_quota_add(SpawnQuota *quota, uint32_t client, uint32_t id);
void spawn_quota_forget(SpawnQuota *quota, uint32_t client);
void spawn_quota_free(SpawnQuota *quota);
