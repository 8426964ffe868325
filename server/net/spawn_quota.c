#include "net/spawn_quota.h"

#include "base/sort.h"
#include "net/budget.h"
#include "net/server.h"
#include "sim/world.h"

// However busy the ticks are, a client may have a few.
enum { FEW_AGENTS = 16, SHED_EVERY_TICKS = 4, MOST_SHED = 256 };
// Below this share of the world's agents, the clients that have many are not what is wrong.
static const double BLAMED_SHARE = 0.25;

static Spawner *spawner_of(SpawnQuota *quota, uint32_t client) {
    if (quota->tick != sim_tick(quota->world))
        quota->spawners.count = 0;
    quota->tick = sim_tick(quota->world);
    for (size_t i = 0; i < quota->spawners.count; i++)
        if (quota->spawners.items[i].client == client)
            return &quota->spawners.items[i];
    LIST_PUSH(quota->spawners, (Spawner){client, 0, SIZE_MAX});
    return &quota->spawners.items[quota->spawners.count - 1];
}

static bool has_at_least(SpawnQuota *quota, uint32_t client, size_t count) {
    const World *world = quota->world;
    Spawner *spawner = spawner_of(quota, client);
    if (spawner->queued + sim_agent_count(world) < count)
        return false;
    if (spawner->present == SIZE_MAX) {
        spawner->present = 0;
        AGENT_EACH(slot, world)
            spawner->present += world->agents[slot].owner == client;
    }
    return spawner->queued + spawner->present >= count;
}

bool spawn_quota_allows(SpawnQuota *quota, uint32_t client, Error *error) {
    if (has_at_least(quota, client, quota->max_agents))
        return error_set(error, "a client may have at most %zu agents; see --max-agents",
                         quota->max_agents);
    double load = budget_load(quota->server);
    if (load > quota->max_load && has_at_least(quota, client, FEW_AGENTS))
        return error_set(error,
                         "a tick already takes %.0f%% of its period, so this client may have no "
                         "more agents for now; see --max-load",
                         load * 100);
    return true;
}

void spawn_quota_add(SpawnQuota *quota, uint32_t client) {
    spawner_of(quota, client)->queued++;
    budget_charge_spawn(quota->server, client, sim_agent_count(quota->world));
}

static void despawn(SpawnQuota *quota, uint32_t client, const Sorted *agents, size_t count) {
    Arena arena = {0};
    for (size_t i = 0; i < count; i++) {
        Doc *args = doc_new(&arena, DOC_MAP);
        doc_add_int(args, "id", (int64_t)agents[i].item);
        sim_submit(quota->world, (SimInput){client, "despawn", args}, doc_new(&arena, DOC_MAP),
                   &(Error){0});
    }
    Server *server = quota->server;
    const char *text = arena_printf(&arena,
                                    "a tick takes %.0f%% of its period, so client %u's newest %zu "
                                    "agents are despawned; see --max-load",
                                    budget_load(server) * 100, client, count);
    server_warn(server, client, text);
    arena_free(&arena);
}

void spawn_quota_shed(SpawnQuota *quota) {
    const World *world = quota->world;
    if (budget_load(quota->server) <= fmax(1, quota->max_load) ||
        sim_tick(world) - quota->shed_tick < SHED_EVERY_TICKS)
        return;
    quota->shed_tick = sim_tick(world);
    LIST(Sorted) owned = {0}; // by owner, and then newest first
    AGENT_EACH(slot, world) {
        const Agent *agent = &world->agents[slot];
        if (agent->owner)
            LIST_PUSH(owned, (Sorted){(uint64_t)agent->owner << 32 | ~agent->id, agent->id});
    }
    sort_by_key(owned.items, owned.count);
    size_t blamed = 0, most = 0, most_at = 0;
    for (size_t first = 0, end = 0; first < owned.count; first = end) {
        uint32_t client = (uint32_t)(owned.items[first].key >> 32);
        while (end < owned.count && owned.items[end].key >> 32 == client)
            end++;
        // An admin could as well stop the clock, so its agents are its own affair.
        if (end - first <= FEW_AGENTS || !server_is_below_admin(quota->server, client))
            continue;
        blamed += end - first;
        most_at = end - first > most ? first : most_at;
        most = end - first > most ? end - first : most;
    }
    if (most && (double)blamed >= BLAMED_SHARE * sim_agent_count(world)) {
        size_t count = (most - FEW_AGENTS + 1) / 2;
        despawn(quota, (uint32_t)(owned.items[most_at].key >> 32), owned.items + most_at,
                count < MOST_SHED ? count : MOST_SHED);
    }
    LIST_FREE(owned);
}

void spawn_quota_free(SpawnQuota *quota) {
    LIST_FREE(quota->spawners);
}
