// Level of detail. An agent that is far from every player takes a turn only when it has cause to: a
// sense or its brains are due, its action has asked (self_turn_by), its walk has come to a corner
// or an end, or something has woken it. In between it rests, and its body coasts, so nothing jumps.
#pragma once

#include "sim/state/world.h"

// Whether a beat of that period falls on this tick. The id spreads the agents' beats evenly.
static inline bool pace_on_beat(Tick now, uint32_t id, uint32_t period_ticks) {
    return ((uint32_t)now + id) % period_ticks == 0;
}

// Whether its brains are due. They are at least once a second, which is as far back as `why` looks.
bool pace_thinks(const Self *self);
// Whether it is slowed, and no player is within that distance.
bool pace_is_unheard(const Self *self, float range_m);
// Ends its turn: settles its level of detail, and returns the most ticks that may pass until its
// next. That is 0 in full detail.
uint8_t pace_end_turn(Self *self);
// The move phase for slots [first, end), once the crowd has given the movers their strides. Returns
// how many moved without a turn.
uint32_t pace_coast(World *world, uint32_t first, uint32_t end);
