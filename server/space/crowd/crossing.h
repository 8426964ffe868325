// Takes bodies along links. A crossing, once begun, goes on whatever becomes of the walk.
#pragma once

#include "space/crowd/mover.h"

// A walker's place in the queue for a ladder.
enum { TURN_NONE, TURN_WAITS, TURN_GRANTED };

// Whether the next corner is where a link starts.
static inline bool walker_faces_link(const Walker *walker) {
    return walker->has_links && walker->next + 1 < walker->count &&
           walker->link_types[walker->next + 1] != LINK_NONE;
}

// For a walker that faces a link: begins it, if the body is there and may.
void crossing_approach(const CrowdSelf *self);
// If the floor has gone from under a body, it falls or jumps to the nearest that is left.
void crossing_keep_footing(const CrowdSelf *self);
// One step of a crossing.
void crossing_move(const CrowdSelf *self);

// The id of the ladder that it is on or queues for; or 0.
uint16_t crossing_ladder(const CrowdSelf *self);
// Serial. Gives each ladder to whoever is on it, or else has waited longest. It sorts the slots.
void crossing_grant_ladders(const CrowdTick *tick, uint32_t *slots, size_t count);
