// Keeps clients' agents from starving the tick: by their number, and by the server's load.
// They are counted in the world itself, so a count outlasts a connection, a `load` and a reload.
#pragma once

#include "api/source.h"
#include "base/list.h"

typedef struct {
    uint32_t client;
    size_t queued;
    size_t present; // SIZE_MAX until counted
} Spawner;

// Set the first four, and zero the rest, to start.
typedef struct {
    Server *server;
    World *world;
    size_t max_agents;
    double max_load;

    uint32_t tick, shed_tick;
    LIST(Spawner) spawners; // since `tick`
} SpawnQuota;

bool spawn_quota_allows(SpawnQuota *quota, uint32_t client, Error *error);
// Notes a spawn that has been queued.
void spawn_quota_add(SpawnQuota *quota, uint32_t client);
// Between ticks. If the server is overloaded, despawns some of the greediest games' agents.
void spawn_quota_shed(SpawnQuota *quota);
void spawn_quota_free(SpawnQuota *quota);
