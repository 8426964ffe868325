// The core's own: what a running world has beside its state, and how a World is put together.
#pragma once

#include "base/sort.h"
#include "sim/module.h"

// A queued change or, with no `apply`, an event.
typedef struct {
    EffectApply apply;
    void *data;
    uint64_t key;
} Effect;

// Where the game has put a body.
typedef struct {
    uint32_t slot;
    Pose pose;
} HeldPose;

struct Worker {
    int index;
    uint32_t runs; // agents that it has run in this phase
    Arena arena;   // reset at each step
    LIST(Effect) effects;
    LIST(Sorted) candidates;
    LIST(uint32_t) found;
    LIST(Sorted) heard; // a hearer's id, and the sound
    LIST(HeldPose) held;
    bool obstacles_changed;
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
    size_t queued_bytes;
} Inputs;

// The last think of the agent that is being explained.
typedef struct {
    uint32_t id, tick;
    Arena arena;
    Doc *trace;
} Watch;

typedef struct SceneCache SceneCache;

struct Runtime {
    Jobs *jobs;
    Worker *workers;
    uint32_t phase; // counts the parallel phases of a tick
    bool parallel;
    Doc *events;
    LIST(Effect) merging;
    LIST(Sorted) merge_order;
    LIST(Sorted) hearers;
    LIST(Letter) opened;     // this tick's
    LIST(Sorted) deliveries; // slot << 32 | index in `opened`
    LIST(uint32_t) unread;   // by slot: 1 + an index in `deliveries`, or 0
    LIST(SpaceObstacle) obstacles;
    SimProfile *profile;
    uint64_t lap_ns; // when the profile last took the time
    Inputs inputs;
    Watch watch;
    SceneCache *scene;
    uint32_t state_changes, defs_changes; // tell the scene what to redo
    Arena answers;                        // scratch for calls between steps
};

Runtime *runtime_new(int threads);
void runtime_free(Runtime *runtime);

// A world with no agents, which borrows the runtime.
World *world_new(const Defs *defs, Runtime *runtime);
void world_free(World *world);
// Gives `world` the definitions and state of `other`, and frees that. The tick stays.
void world_adopt(World *world, World *other);
// Makes room for slots, zeroed.
void world_reserve(World *world, uint32_t slots);
uint8_t *world_new_row(World *world, const Kind *kind);
void world_free_row(World *world, const Kind *kind, uint8_t *row);
// Where an id is, or would go, in `order`.
size_t world_order_of(const World *world, uint32_t id);
// Brings everything derived up to date with the state.
void world_publish(World *world);
// The move phase.
void world_move(World *world);
// Lets everyone hear the noises that have been made. That may queue events.
void world_hear(World *world);
// Applies the queued effects and events, and any that those queue.
void world_merge(World *world);

// Any point in the part of a box that is inside the level, floor or not.
Vec3 world_random_in(const Defs *defs, Random *random, Box box);

// A world from a snapshot, which borrows the runtime.
World *snapshot_read(const Defs *defs, Span snapshot, Runtime *runtime, Error *error);
void inputs_apply(World *world);
// What a call's `id` or `name` stands for, among the agents there now.
Handle inputs_find(const World *world, const Doc *args, Error *error);
// Whether an agent has that name, or will once the queued inputs are applied.
bool inputs_name_taken(const Request *request, const char *name);
void think_run(Self *self);
// Tells an agent's brains and modules that its world has been edited.
void think_carry_over(Self *self);
// Halts its brains where they are.
void think_halt(Self *self);
void scene_free(SceneCache *cache);
// Keeps the kinds that clients have taken, for a new level.
void game_carry_holds(const World *from, World *to);
// The same for a loaded save, whose client numbers are from another day: its clients' agents go to
// whoever has them now, or else to the client that loads it.
void game_hand_over(const World *from, World *to, uint32_t client);

extern const MindHost action_host;

// Fills in what every agent on one worker has in common.
static inline void self_begin(Self *self, World *world, int worker) {
    const Defs *defs = world->defs;
    // One by one, since an initialiser would clear the whole struct first, and slowly.
    self->mind =
        (Mind){&action_host, defs->names, .now = world->clock.now, .rate_hz = (float)defs->rate};
    self->world = world;
    self->defs = defs;
    self->worker = &world->runtime->workers[worker];
    self->it = self->request_target = HANDLE_NONE;
    self->request_at = (Value){0};
    self->ability_depth = 0;
    self->ordering = false;
}

static inline void self_become(Self *self, uint32_t slot) {
    World *world = self->world;
    self->slot = slot;
    self->kind = world->presences[slot].kind;
    self->handle = world->presences[slot].handle;
    self->agent = &world->agents[slot];
    self->pose = &world->poses[slot];
    self->walker = &world->walkers[slot];
    self->act = &world->acts[slot];
    self->recalled = NULL;
    self->mind.row = world->rows[slot];
    self->mind.random = &self->agent->random;
    self->mind.trace = NULL;
}
