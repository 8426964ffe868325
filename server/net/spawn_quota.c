#include "net/spawn_quota.h"

static Spawner *spawner_of(SpawnQuota *quota, uint32_t client) {
    for (size_t i = 0; i < quota->spawners.count; i++)
        if (quota->spawners.items[i].client == client)
            return &quota->spawners.items[i];
    LIST_PUSH(quota->spawners, (Spawner){.client = client});
    return &quota->spawners.items[quota->spawners.count - 1];
}

static bool is_there(const World *world, uint32_t id) {
    Doc value = {.type = DOC_INT, .number = id, .key = "id"};
    return sim_find(world, &(Doc){.type = DOC_MAP, .count = 1, .first = &value, .last = &value});
}

// Those that have gone are struck off only at the limit, and at most once in a tick.
bool spawn_quota_allows(SpawnQuota *quota, const World *world, uint32_t client) {
    Spawner *spawner = spawner_of(quota, client);
    if (spawner->tick != sim_tick(world)) {
        spawner->tick = sim_tick(world);
        spawner->earlier = spawner->ids.count;
    }
    if (spawner->ids.count >= quota->most && spawner->earlier) {
        size_t kept = 0;
        for (size_t i = 0; i < spawner->ids.count; i++)
            if (i >= spawner->earlier || is_there(world, spawner->ids.items[i]))
                spawner->ids.items[kept++] = spawner->ids.items[i];
        spawner->ids.count = kept;
        spawner->earlier = 0;
    }
    return spawner->ids.count < quota->most;
}

void spawn_quota_add(SpawnQuota *quota, uint32_t client, uint32_t id) {
    Spawner *spawner = spawner_of(quota, client);
    LIST_PUSH(spawner->ids, id);
}

void spawn_quota_forget(SpawnQuota *quota, uint32_t client) {
    Spawner *spawner = spawner_of(quota, client);
    LIST_FREE(spawner->ids);
    *spawner = quota->spawners.items[--quota->spawners.count];
}

void spawn_quota_free(SpawnQuota *quota) {
    for (size_t i = 0; i < quota->spawners.count; i++)
        LIST_FREE(quota->spawners.items[i].ids);
    LIST_FREE(quota->spawners);
}
