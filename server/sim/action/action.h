// How an action is written, started and ended.
#pragma once

#include "sim/action/body.h"

// What a lasting action takes. A body runs one action of the legs and one of the hands at a time,
// or one of the whole body.
typedef enum { LIMBS_ALL, LIMBS_LEGS, LIMBS_HANDS } Limbs;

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
    Limbs limbs;
    bool restarts;     // a client that asks for it again begins it afresh; others carry on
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
const ActionDef *action_of(const Defs *defs, const Act *act);
static inline const ActionDef *action_running(const Self *self) {
    return action_of(self->defs, self->act);
}
// Halts whatever has the limbs that it needs.
Status action_start(Self *self, const ActionDef *action, const Value *args, Ticket *ticket);
// The act phase.
void action_advance(Self *self);
// Halts both actions; only the orders, or only the rest; or the legs', as a client has moved it.
void action_halt(Self *self);
void action_halt_if(Self *self, bool ordered);
void action_halt_by_moving(Self *self);
// Harmless if that run has ended.
void action_halt_ticket(Self *self, Ticket ticket);
// Tells clients how an order has ended; STATUS_RUNNING means that it was halted.
void action_report_order(Self *self, const ActionDef *action, Status status);
