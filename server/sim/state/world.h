// A world from inside, for the core and its features.
//
// A tick runs: inputs, sense, think, act, merge, move, publish. Sense, think and act run in
// parallel, each agent through a Self. There an agent may write only its own Agent, Pose, Walker,
// Act and row; it reads others only through their Presence, and changes them by queueing an effect.
// Inputs, effects and the features' world hooks are serial, and may read and write anything.
#pragma once

#include "sim/state/self.h"
#include "space/point_filter.h"
#include "space/point_sets.h"

// An agent as it stood when the tick began.
typedef struct {
    Handle handle; // none in a free slot
    uint32_t id;
    const Kind *kind;
    Tags tags;
    Vec3 at;
    Vec2 velocity;
    float facing_deg, health;
    float top_m;   // the height of its eyes, and of the point that others look at
    float noise_m; // how far its steps carry
    float visibility;
    Handle user; // who has claimed it
    uint16_t changer;
    uint8_t gait : 2, fixture : 1, faction;
} Presence;

typedef struct {
    Vec3 at;
    float radius_m;
    float alarm; // the signal that it adds, close by
    Name name;
    Handle by; // if it is near, hearers learn where it is
} Noise;

// A noise that has been made, and is yet to be heard.
typedef struct {
    Noise noise;
    Doc *heard;            // in its event
    uint32_t first, count; // of its hearers, in the runtime's list
} Sound;

typedef struct {
    float range_m, level;
    Handle bearer; // none for a fixture
} Lamp;

typedef struct {
    uint32_t id, slot;
} RollEntry;

typedef struct Runtime Runtime;

struct World {
    const Defs *defs;
    uint32_t tick; // the one that is running, or else the last

    // State.
    Clock clock;
    uint8_t *row; // laid out by defs->layout
    RowPool pool;
    uint32_t slots;
    Agent *agents;
    Pose *poses;
    Pace *paces;
    Walker *walkers;
    Act *acts, *hands; // the legs' action or the whole body's; and the hands'
    uint8_t **rows;
    LIST(Letter) letters;
    LIST(Departure) departures; // the latest, by handle

    // Derived from the state.
    Presence *presences;
    LIST(uint32_t) order;     // the slots in use, by id
    Points creatures, things; // slots, by place: serial code calls world_index first
    PointFilter creature_filter, thing_filter; // the same, for the senses
    PointSets fixtures; // by kind, each marked with every tag that one of them has
    PointSets throngs;  // the creatures by senses_groups, but only while `creatures` is packed
    Points smokes;
    Points foci;        // those that the level of detail centres on
    Points screens;     // the slots of opaque bodies
    Points lamp_places; // indices into `lamps`
    LIST(Lamp) lamps;
    bool index_stale, things_stale;
    bool creatures_stale; // only if one has come, gone or moved
    LIST(RollEntry) roll; // those with names: roll.h
    uint32_t roll_used;
    float smoke_radius_m, lamp_range_m, screen_radius_m, step_noise_m; // the largest of each
    Space *space;
    bool obstacles_changed;
    uint64_t links_laid, patches_laid; // tell `lay_ways` what the space already has
    bool settled;                      // no agent is `carried`
    Tick expiry_from, grace_from;      // before these, no agent expires and none runs out of grace

    // Scratch.
    uint32_t capacity, first_free;
    Arena arena;          // rows
    uint8_t **spare_rows; // by kind: a chain through each row's first bytes
    LIST(Sound) sounds;
    bool *touched;         // by slot: code has had the agent in hand since its presence was made
    bool *stirred;         // by slot: its memory may have changed since the scene last showed it
    LIST(uint32_t) movers; // the slots that take a turn in this tick's move
    CrowdBody *bodies;
    CrowdStride *strides;
    Crowd *crowd;
    SpaceSearch *searches[JOBS_MAX_WORKERS];
    Runtime *runtime; // what outlasts a reload: threads, queues, the scene
};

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

// For serial code.
Self world_self(World *world, uint32_t slot);

static inline uint32_t handle_slot(Handle handle) {
    return handle & ((1u << HANDLE_SLOT_BITS) - 1);
}

// `self->act` is the first of these, except while an action of the hands starts, steps or ends.
static inline Act *self_legs(const Self *self) {
    return &self->world->acts[self->slot];
}

static inline Act *self_hands(const Self *self) {
    return &self->world->hands[self->slot];
}

// Whether a client's order runs, for which its brains wait.
static inline bool self_is_ordered(const Self *self) {
    return self_legs(self)->ordered || (self_legs(self)->hands_busy && self_hands(self)->ordered);
}

// NULL if the agent has gone.
static inline const Presence *world_presence(const World *world, Handle handle) {
    uint32_t slot = handle_slot(handle);
    return handle && slot < world->slots && world->presences[slot].handle == handle
               ? &world->presences[slot]
               : NULL;
}

// 0 if the agent has gone.
static inline uint32_t world_id(const World *world, Handle handle) {
    const Presence *presence = world_presence(world, handle);
    return presence ? presence->id : 0;
}

// HANDLE_NONE if there is none.
Handle world_find(const World *world, uint32_t id);
Handle world_find_named(const World *world, const char *name);
// An agent as people know it: its name, or its kind and id.
const char *world_label(const World *world, Handle handle, Arena *arena);

// Every agent's slot, in id order. The body must not spawn or remove.
#define AGENT_EACH(slot, world) \
    for (uint32_t slot##_index = 0, (slot); slot##_index < (world)->order.count && \
                                            ((slot) = (world)->order.items[slot##_index], true); \
         slot##_index++)

// Seconds since a moment; SIM_FAR if it never was.
static inline float world_age_s(const World *world, Tick moment) {
    return moment ? ((float)world->clock.now - (float)moment) / (float)world->defs->rate : SIM_FAR;
}

static inline Tick world_after(const World *world, float seconds) {
    return world->clock.now + defs_ticks(world->defs, seconds);
}
