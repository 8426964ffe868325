// What an agent knows of others. Brains and actions learn of the world only through this.
#pragma once

#include "sim/state/world.h"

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
    return subject->tags & ~percept->tags & TAG(dead) && percept->contacts;
}

// NULL if the subject is not remembered.
static inline Percept *memory_find(const Self *self, Handle subject) {
    if (!subject)
        return NULL;
    if (self->recalled && self->recalled->subject == subject)
        return self->recalled;
    // It reads on past a match, since a branch there would be mispredicted.
    Percept *percepts = memory_percepts(self), *found = NULL;
    for (Percept *percept = percepts + self->kind->memory.size; percept != percepts;) {
        percept--;
        found = percept->subject == subject ? percept : found;
    }
    return found;
}
// An agent knows the truth of itself and of fixtures; and of all, while a client commands it, since
// a person has eyes of their own.
static inline bool memory_knows_truth(const Self *self, const Presence *subject) {
    return (subject->handle == self->handle) | !self->kind->brain_count | self->act->ordered |
           subject->fixture;
}
// What the agent believes of a subject. False if it knows nothing.
bool memory_belief(const Self *self, Handle subject, Percept *belief);
// The same without a copy, where the memory is all that it knows. NULL if it knows nothing.
static inline const Percept *memory_believed(const Self *self, Handle subject, Percept *scratch) {
    const Presence *presence = world_presence(self->world, subject);
    if (!presence)
        return NULL;
    if (memory_knows_truth(self, presence))
        return memory_belief(self, subject, scratch) ? scratch : NULL;
    return memory_find(self, subject);
}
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
// The same, for a caller that has already found the subject, and its percept or NULL.
Percept *memory_impress(Self *self, Percept *percept, const Presence *subject,
                        const Impression *impression);
void memory_forget(Self *self, Handle subject);
// Fades what no sense has hold of, and drops the old, the gone and those it saw die.
void memory_fade(Self *self);
// The tags that an observer would read from a subject.
Tags memory_seen_tags(const Self *self, const Presence *subject);
// How little a subject matters: 1 for an enemy, 3 for a friend, 2 for the rest.
static inline uint32_t memory_rank_by_faction(const uint8_t *ranks, const Presence *subject) {
    return ranks[subject->faction * 2 + ((subject->tags & TAG(dead)) != 0)];
}
// The same, but 0 for one that a target rule holds.
static inline uint32_t memory_rank(const Self *self, const Presence *subject) {
    uint32_t rank = memory_rank_by_faction(self->kind->ranks, subject);
    for (size_t i = 0; i < self->kind->targets.count; i++)
        rank *= *ROW_AT(Handle, self->mind.row, self->kind->targets.items[i].slot->offset) !=
                subject->handle;
    return rank;
}
// The last noise's signal, as it has faded; and whether that noise is still remembered.
float memory_noise_level(const Self *self);
bool memory_recalls_noise(const Self *self);
// What it has in mind, for showing: its subjects, then a noise that no subject accounts for, with
// none. Returns the count, which is 0 for the dead.
size_t memory_list(const Self *self, Percept out[KIND_MAX_MEMORY + 1]);
