// Looking through everyone whom an agent knows of, for those with an aspect.
#pragma once

#include "sim/perception/beliefs.h"

// Someone as the agent believes them to be.
typedef struct {
    Handle handle;
    uint32_t id; // to break ties
    const Kind *kind;
    Tags tags;
    Vec3 at;
    float distance_m; // from the centre
} Known;

// The agent itself is never found, and the dead only by the aspect `dead`.
typedef struct {
    Name aspect;
    Vec3 centre;
    float range_m;
    bool only_free; // not those that it knows someone else to have claimed
    bool only_fixtures;
    bool glances;    // also creatures in plain view, though no sense of its looks for their sort;
                     // one that is also remembered is then visited twice
    uint32_t island; // if not 0, only those on that piece of floor
} Sought;

// Visits them in no fixed order, until `visit` returns false.
void known_each(const Beliefs *self, const Sought *sought,
                bool (*visit)(void *context, const Known *known), void *context);
uint32_t known_count(const Beliefs *self, const Sought *sought);
// These have no handle if there is none.
Known known_nearest(const Beliefs *self, const Sought *sought);
Known known_random(Beliefs *self, const Sought *sought);

// Visits the rows of its living friends within range, to read what they call out to each other.
// That is only what serial code writes there.
void known_friends_rows(const Beliefs *self, float range_m,
                        void (*visit)(void *context, const Kind *kind, const uint8_t *row),
                        void *context);
