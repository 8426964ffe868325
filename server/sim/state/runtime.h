// What a running world has beside its state: its threads, queues and scratch. It outlasts a reload.
#pragma once

#include "base/sort.h"
#include "sim/state/effects.h"
#include "sim/state/watch.h"
#include "sim/state/world.h"

// A queued change or, with no `apply`, an event.
typedef struct {
    EffectApply apply;
    void *data;
    uint64_t key;
    uint32_t slot; // of the agent that it is most likely to touch
} Effect;

// Where the game has put a body.
typedef struct {
    uint32_t slot;
    Pose pose;
} HeldPose;

typedef struct {
    uint32_t id, sound; // the hearer's, and an index in the world's
} Heard;

struct Worker {
    int index;
    uint32_t turns[SIM_PHASES]; // for the profile: the agents that it has run in this tick,
    uint64_t phase_ns[SIM_PHASES], lap_ns; // and how long that took
    Arena arena;                           // reset at each step
    LIST(Effect) effects;
    size_t gathered; // how many of those a merge has taken
    LIST(Sorted) candidates;
    LIST(uint32_t) found;
    LIST(Heard) heard;
    LIST(HeldPose) held;
    Percept blank;
    bool obstacles_changed, things_changed;
    char apart[64]; // keeps workers off each other's cache lines
};

// An agent that a queued input will spawn or remove.
typedef struct {
    uint32_t id;
    const char *kind, *name;
    bool leaves;
} Pending;

typedef struct {
    Arena arenas[2];
    int filling; // which arena holds `queued`
    Doc *queued, *applied;
    LIST(Pending) pending;
    uint32_t next_client_id;
    size_t queued_bytes, tidied_bytes; // now, and after replaced samples were last dropped
    World *hidden;     // the world itself, while a preview stands in for it (sim/tick/preview.h)
    uint32_t previews; // the queued inputs that show at once, and have
} Inputs;

typedef struct SceneCache SceneCache;

struct Runtime {
    const MindHost *host; // through which brains act
    Jobs *jobs;
    Worker *workers;
    uint32_t phase; // counts the parallel phases of a tick
    bool parallel;
    Doc *events;
    LIST(Sorted) merge_order; // the worker << 32 | an index in its `effects`
    Points sounds;            // indices into the world's
    PointFilter sound_filter;
    float loudest_m;
    LIST(Sorted) hearers;
    LIST(Letter) opened;     // this tick's
    LIST(Sorted) deliveries; // slot << 32 | index in `opened`
    LIST(uint32_t) unread;   // by slot: 1 + an index in `deliveries`, or 0
    LIST(SpaceObstacle) obstacles;
    SimProfile *profile;
    uint64_t lap_ns; // when the profile last took the time
    Inputs inputs;
    Watch watch;
    SceneCache *scene; // made by the first sim_scene
    void (*free_scene)(SceneCache *scene);
    uint32_t state_changes, defs_changes; // tell the scene what to redo
    Arena answers;                        // scratch for calls between steps
};

Runtime *runtime_new(const MindHost *host, int threads);
void runtime_free(Runtime *runtime);

// Shares out [0, count) among the threads, while events and effects are queued and not applied.
void world_share(World *world, uint32_t count, uint32_t grain, JobsWork work, void *context);

// The whole agent, with the truth. Only the core, and assertions about a world, may ask.
static inline Self *self_of(const Mind *mind) {
    return (Self *)mind;
}

// Fills in what every agent on one worker has in common.
static inline void self_begin(Self *self, World *world, int worker) {
    const Defs *defs = world->defs;
    // One by one, since an initialiser would clear the whole struct first, and slowly.
    self->mind =
        (Mind){world->runtime->host, defs->names, .now = world->clock.now,
               .rate_hz = (float)defs->rate, .now_s = (float)world->clock.now / (float)defs->rate};
    self->world = world;
    self->defs = defs;
    self->space = world->space;
    self->board = world->row;
    self->pool = &world->pool;
    self->search = &world->searches[worker];
    self->worker = &world->runtime->workers[worker];
    self->it = self->request_target = HANDLE_NONE;
    self->request_at = (Value){0};
    self->ability_depth = 0;
    self->ordering = false;
    self->command = NULL;
}

static inline void self_become(Self *self, uint32_t slot) {
    World *world = self->world;
    self->slot = slot;
    self->kind = world->presences[slot].kind;
    self->handle = world->presences[slot].handle;
    self->agent = &world->agents[slot];
    self->pose = &world->poses[slot];
    self->pace = &world->paces[slot];
    self->walker = &world->walkers[slot];
    self->act = &world->acts[slot];
    self->recalled = &self->worker->blank;
    self->mind.row = world->rows[slot];
    self->mind.random = &self->agent->random;
    self->mind.trace = NULL;
}
