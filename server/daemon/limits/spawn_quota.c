#include "daemon/limits/spawn_quota.h"

#include "base/sort.h"
#include "daemon/limits/budget.h"
#include "daemon/limits/load.h"
#include "daemon/server.h"
#include "sim/state/world.h"

// However busy the ticks are, a client may have a few.
enum { FEW_AGENTS = 16 };
// With a smaller share of the agents, beside the world's own and admins', games are not the cause.
static const double BLAMED_SHARE = 0.25;
// Loads.
static const double REFUSING_EVENTS = 0.5, URGENT_TICKS = 2;

typedef struct {
    uint32_t every_ticks;
    double share;       // that a client loses, of its agents past the few
    double least_share; // of the most that any client has, below which one loses none
} Shedding;

// The usual load takes four ticks to show a change.
static const Shedding STEADY = {4, 0.5, 0.5}, URGENT = {1, 0.75, 0.125};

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

// Each says why, if that load is past `most`.
static bool ticks_are_over(double load, double most, Error *why) {
    return load > most &&
           !error_set(why, "a tick takes %.0f%% of its period; see --max-load", load * 100);
}

static bool events_are_over(double load, double most, Error *why) {
    return load > most &&
           !error_set(why, "events would fill a client's backlog in %.1f s; see --max-backlog",
                      LOAD_BACKLOG_S / load);
}

bool spawn_quota_allows(SpawnQuota *quota, uint32_t client, Error *error) {
    if (has_at_least(quota, client, quota->max_agents))
        return error_set(error, "a client may have at most %zu agents; see --max-agents",
                         quota->max_agents);
    Error why;
    const Server *server = quota->server;
    bool busy = ticks_are_over(load_of_ticks(server), quota->max_load, &why) ||
                (events_are_over(load_of_events(server), REFUSING_EVENTS, &why) &&
                 server_is_below_admin(server, client));
    if (busy && has_at_least(quota, client, FEW_AGENTS))
        return error_set(error, "this client may have no more agents for now, since %s",
                         why.message);
    return true;
}

void spawn_quota_add(SpawnQuota *quota, uint32_t client) {
    spawner_of(quota, client)->queued++;
    budget_charge_spawn(quota->server, client, sim_agent_count(quota->world));
}

// One client's agents, newest first.
typedef struct {
    uint32_t client;
    const Sorted *agents;
    size_t count;
} Holding;

static void shed(SpawnQuota *quota, Holding holding, double share, const char *why) {
    Arena arena = {0};
    size_t count = (size_t)ceil((double)(holding.count - FEW_AGENTS) * share);
    for (size_t i = 0; i < count; i++) {
        Doc *args = doc_new(&arena, DOC_MAP);
        doc_add_int(args, "id", (int64_t)holding.agents[i].item);
        sim_submit(quota->world, (SimInput){holding.client, "despawn", args},
                   doc_new(&arena, DOC_MAP), &(Error){0});
    }
    server_warn(quota->server, holding.client,
                arena_printf(&arena, "client %u's newest %zu agents are despawned, since %s",
                             holding.client, count, why));
    arena_free(&arena);
}

// `owned` is by owner, and then newest first.
static void shed_from_largest(SpawnQuota *quota, const Sorted *owned, size_t count,
                              const Shedding *shedding, const char *why) {
    LIST(Holding) large = {0};
    size_t blamed = 0, most = 0, exempt = sim_agent_count(quota->world) - count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint32_t client = (uint32_t)(owned[first].key >> 32);
        while (end < count && owned[end].key >> 32 == client)
            end++;
        // An admin could as well stop the clock, so its agents are its own affair.
        if (!server_is_below_admin(quota->server, client)) {
            exempt += end - first;
        } else if (end - first > FEW_AGENTS) {
            LIST_PUSH(large, (Holding){client, owned + first, end - first});
            blamed += end - first;
            most = end - first > most ? end - first : most;
        }
    }
    if ((double)blamed >= BLAMED_SHARE * (double)(blamed + exempt))
        for (size_t i = 0; i < large.count; i++)
            if ((double)large.items[i].count >= (double)most * shedding->least_share)
                shed(quota, large.items[i], shedding->share, why);
    LIST_FREE(large);
}

// NULL if none is needed. The last tick must agree with the usual load, or a cut that has worked
// would be made again.
static const Shedding *shedding_needed(const SpawnQuota *quota, Error *why) {
    const Server *server = quota->server;
    double last = load_of_last_ticks(server);
    // Two slow ticks may be the machine's fault, so a game that is alone is given longer.
    if (load_is_shared(server) && ticks_are_over(last, fmax(URGENT_TICKS, quota->max_load), why))
        return &URGENT;
    double most = load_is_late(server) ? quota->max_load : fmax(1, quota->max_load);
    return ticks_are_over(fmin(last, load_of_ticks(server)), most, why) ||
                   events_are_over(load_of_events(server), 1, why)
               ? &STEADY
               : NULL;
}

void spawn_quota_shed(SpawnQuota *quota) {
    const World *world = quota->world;
    Error why;
    const Shedding *shedding = shedding_needed(quota, &why);
    if (!shedding || sim_tick(world) - quota->shed_tick < shedding->every_ticks)
        return;
    quota->shed_tick = sim_tick(world);
    LIST(Sorted) owned = {0};
    AGENT_EACH(slot, world) {
        const Agent *agent = &world->agents[slot];
        if (agent->owner)
            LIST_PUSH(owned, (Sorted){(uint64_t)agent->owner << 32 | ~agent->id, agent->id});
    }
    sort_by_key(owned.items, owned.count);
    shed_from_largest(quota, owned.items, owned.count, shedding, why.message);
    LIST_FREE(owned);
}

void spawn_quota_free(SpawnQuota *quota) {
    LIST_FREE(quota->spawners);
}
