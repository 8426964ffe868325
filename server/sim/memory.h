// What an agent knows of others. Brains and actions learn of the world only through this.
#pragma once

#include "sim/world.h"

// There are kind->memory.size of them; an unused one has no subject.
static inline Percept *memory_percepts(const Self *self) {
    return ROW_AT(Percept, self->mind.row, self->kind->memory.percepts);
}

// NULL for a kind with no memory.
static inline Attention *memory_attention(const Self *self) {
    return self->kind->memory.size ? ROW_AT(Attention, self->mind.row, self->kind->memory.attention)
                                   : NULL;
}

// Whether the subject has died while a sense had hold of it, and the percept does not yet say so.
// Any other death is unknown until the body is found.
static inline bool memory_witnessed_death(const Percept *percept, const Presence *subject) {
    return percept->contacts && subject->tags & ~percept->tags & TAG(dead);
}

// NULL if the subject is not remembered.
Percept *memory_find(const Self *self, Handle subject);
// What the agent believes of a subject. It is the truth for itself and for fixtures, and for an
// agent that a client commands, since a person has eyes of their own. False if it knows nothing.
bool memory_belief(const Self *self, Handle subject, Percept *belief);
// Where a point, or an agent as believed, is. point_none() if that is not known.
Vec3 memory_locate(const Self *self, Value place);
bool memory_has_aspect(const Self *self, Handle subject, Name aspect);

typedef struct {
    Handle subject;
    Name sense;
    float signal; // is added to the level
    Vec3 at;      // point_none() for where the subject is, with its motion and tags as well
    Tick when;    // 0 for now; older news than the agent has moves nothing
    float limit;  // the most that it raises the level to; 0 for 1
} Impression;

// Returns the percept, or NULL if the memory is full of things that matter more.
Percept *memory_note(Self *self, const Impression *impression);
void memory_forget(Self *self, Handle subject);
// Fades what no sense has hold of, and drops the old, the gone and those it saw die.
void memory_fade(Self *self);
// The tags that an observer would read from a subject.
Tags memory_seen_tags(const Self *self, const Presence *subject);
// Runs the kind's target rules.
void memory_choose_targets(Self *self);
// How little a subject matters: 0 for a target, 1 for an enemy, 3 for a friend, 2 for the rest.
uint32_t memory_rank(const Self *self, const Presence *subject);
// The last noise's signal, as it has faded; and whether that noise is still remembered.
float memory_noise_level(const Self *self);
bool memory_recalls_noise(const Self *self);
// What it has in mind, for showing: its subjects, then a noise that no subject accounts for, with
// none. Returns the count, which is 0 for the dead.
size_t memory_list(const Self *self, Percept out[KIND_MAX_MEMORY + 1]);
