// How an action is written, and the three body states that lasting ones are made of.
#pragma once

#include "sim/world.h"

// What an ActionDef's `behaviour` points to. `args` has a value for each parameter.
typedef struct {
    // All that an action which does not last needs. For one that lasts, it may be NULL.
    Status (*start)(Self *self, const Value *args);
    // Each act phase, from the tick in which it starts, until it stops running.
    Status (*step)(Self *self, const Value *args);
    // Once, however it ended. Afterwards the walk is stopped and any claim let go. May be NULL.
    void (*end)(Self *self, const Value *args);
    // In place of all those, for an action that only starts others.
    Status (*delegate)(Self *self, const Value *args, Ticket *ticket);
    bool streams_args; // a game needs them to carry it out
    bool carries;      // its animations leave the body at act->point, if that is set
} Behaviour;

#define AT_ONCE(function) \
    .behaviour = &(const Behaviour) { \
        .start = (function) \
    }
#define LASTING(...) \
    .lasts = true, .behaviour = &(const Behaviour) { \
        __VA_ARGS__ \
    }

// Notes why, for `why` and the brains, and returns STATUS_FAILURE.
Status action_fail(Self *self, const char *reason);
// NULL if none is running.
const ActionDef *action_running(const Self *self);
void action_args(const Self *self, Value args[MIND_MAX_PARAMS]);
// Whether the running action, if any, could have been given those that are kept for it.
bool action_args_are_sound(const Defs *defs, const Act *act);
Status action_start(Self *self, const ActionDef *action, const Value *args, Ticket *ticket);
// The act phase.
void action_advance(Self *self);
void action_halt(Self *self);
// Tells clients how an order has ended; STATUS_RUNNING means that it was halted.
void action_report_order(Self *self, const ActionDef *action, Status status);
// Runs an ability's actions, with `request.at` and `request.target` set.
Status action_use_ability(Self *self, const Ability *ability, Value at, Handle target,
                          Ticket *ticket);
// NULL if the kind has none of that name.
const Ability *action_ability(const Kind *kind, Name name);

// Call one of the next three at each step. Each is streamed as the body's intent, with an id. Where
// a game has taken the body, it is the game that carries it out and says when it is done.
typedef enum {
    DOORS_OPEN,  // open them on the way, if the kind can, and go round any that will not open
    DOORS_STOP,  // plan through them, but fail at a shut one, which becomes the `blocker`
    DOORS_AVOID, // treat shut ones as walls
} Doors;

typedef struct {
    Vec3 to;
    float within_m;
    Gait gait;
    Handle target; // whom it follows, for clients to know
    Doors doors;
    bool windows;     // as DOORS_STOP, for windows
    bool near_enough; // the nearest point to a goal that cannot be reached is a success
} Walk;

Status body_go_to(Self *self, const Walk *walk);
// Stands, unless a client is driving it. Another animation starts a new intent.
Status body_animate(Self *self, Name animation, float seconds, Handle target);
Status body_use(Self *self, Handle thing, Name animation, float seconds);
// The same as body_animate, but always timed by the server, and the walk is left to the caller.
Status body_show(Self *self, Name animation, float seconds, Handle target);
// Stops the walk, and lets go of any thing that it has claimed.
void body_release(Self *self);
// How far from its centre another body keeps others.
float body_extent_m(const World *world, const Presence *presence);
// Whether a game moves this body.
static inline bool body_is_driven(const Self *self) {
    return self->agent->driver && !self->agent->absent_until;
}
// Turns towards a point, and keeps facing that way until the action ends. Returns the degrees to
// go.
float body_face(Self *self, Vec3 point);
// Puts the body somewhere at once, walls or no, unless a game moves it.
void body_place(Self *self, Vec3 at);

static inline Gait gait_of(Name word) {
    return word >= WORD_sneak && word <= WORD_run ? (Gait)(word - WORD_sneak) : GAIT_WALK;
}
