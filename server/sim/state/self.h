// One agent at work. An action gets a Self, which holds the World, because what a blow or a bullet
// meets is a matter of fact. A query gets only the Beliefs within it, so that a brain cannot be
// told what its agent has not perceived: sim/perception/beliefs.h is its one way to learn of
// others.
#pragma once

#include "sim/state/pool.h"
#include "sim/state/state.h"

typedef struct Worker Worker;

#define BELIEFS_MEMBERS \
    Mind mind; /* first, so that a brain's Mind leads here */ \
    const Defs *defs; \
    const Kind *kind; \
    const Space *space;   /* the level, with its doors as they are */ \
    const uint8_t *board; /* the world's row, where features keep what agents tell each other */ \
    const RowPool *pool;  /* likewise */ \
    SpaceSearch **search; /* this worker's, made on first use */ \
    Worker *worker; \
    Agent *agent; \
    Pose *pose; \
    Pace *pace; \
    Walker *walker; \
    Act *act; \
    /* The percept last asked after, if it is all that is known of its subject; or a blank one. */ \
    Percept *recalled; \
    Handle handle; \
    Handle it;        /* the subject that a rule is judging */ \
    Value request_at; /* the arguments of the ability that is starting */ \
    Handle request_target; \
    bool ordering; /* the action that starts or steps now is a client's order */

typedef struct {
    BELIEFS_MEMBERS
} Beliefs;

// Spawning moves the arrays, so serial code must not keep one across world_spawn.
struct Self {
    union {
        Beliefs beliefs;
        struct {
            BELIEFS_MEMBERS
        };
    };
    World *world;
    uint32_t slot;
    int ability_depth;
    const struct Command *command; // the client's `act` that is starting, or NULL
};

#define ROW_AT(Type, row, offset) ((Type *)(void *)((row) + (offset)))

static inline bool self_alive(const Self *self) {
    return !(self->agent->tags & TAG(dead));
}

// Its brains think at the next chance.
static inline void self_wake(Self *self) {
    self->pace->woken = true;
}

// How many times less often than usual it senses and thinks, for its level of detail.
static inline uint32_t beliefs_slower(const Beliefs *self) {
    return self->pace->slower ? self->pace->slower : 1;
}

static inline bool pace_has_turn(const Pace *pace) {
    return (pace->rests == 0) | pace->woken;
}

// The seconds that this turn stands for: one tick's, unless it has been resting.
static inline float self_turn_s(const Self *self) {
    return (float)(self->pace->rested + 1) / self->mind.rate_hz;
}

// For an action that has something to do at a moment: an agent that rests will have a turn by then.
static inline void self_turn_by(Self *self, Tick moment) {
    int64_t ticks = (int64_t)moment - self->mind.now;
    uint8_t due_in = ticks < 1 ? 1 : ticks > UINT8_MAX ? UINT8_MAX : (uint8_t)ticks;
    if (self->pace->slower && (!self->pace->due_in || due_in < self->pace->due_in))
        self->pace->due_in = due_in;
}

// The distance to nowhere, and the time since what never was.
#define SIM_FAR 1e6f

static inline float beliefs_age_s(const Beliefs *self, Tick moment) {
    return moment ? ((float)self->mind.now - (float)moment) / self->mind.rate_hz : SIM_FAR;
}
