// What an agent knows of others. Queries learn of the world only through this, and so should an
// action wherever it decides something.
//
// It knows itself, its memory, and the fixtures, which everyone knows as they know the level. It
// knows all if its kind is `omniscient`, or has no brain: a person at the controls has eyes of
// their own. An action that a client has ordered knows where its subject is, but the brains do not.
#pragma once

#include "sim/state/effects.h"

// A signal holds this long after its last contact, so that it builds between footsteps and
// glimpses.
#define MEMORY_HOLD_S 0.5f

// There are kind->memory.size of them; an unused one has no subject.
static inline Percept *memory_percepts(const Beliefs *self) {
    return ROW_AT(Percept, self->mind.row, self->kind->memory.percepts);
}

// NULL for a kind with no memory.
static inline Attention *memory_attention(const Beliefs *self) {
    return self->kind->memory.size ? ROW_AT(Attention, self->mind.row, self->kind->memory.attention)
                                   : NULL;
}

// NULL if the subject is not remembered.
static inline Percept *memory_find(const Beliefs *self, Handle subject) {
    if (!subject)
        return NULL;
    if (self->recalled->subject == subject)
        return self->recalled;
    // It reads on past a match, since a branch there would be mispredicted.
    Percept *percepts = memory_percepts(self), *found = NULL;
    for (Percept *percept = percepts + self->kind->memory.size; percept != percepts;) {
        percept--;
        found = percept->subject == subject ? percept : found;
    }
    return found;
}

static inline bool beliefs_know_all(const Beliefs *self) {
    return self->kind->omniscient || !self->kind->brain_count;
}

// What the agent believes of a subject. False if it knows nothing.
bool memory_belief(const Beliefs *self, Handle subject, Percept *belief);
const Percept *memory_believed_afresh(const Beliefs *self, Handle subject, Percept *scratch);
// The same without a copy, where the memory is all that it knows. NULL if it knows nothing.
static inline const Percept *memory_believed(const Beliefs *self, Handle subject,
                                             Percept *scratch) {
    return subject && self->recalled->subject == subject && !self->ordering
               ? self->recalled
               : memory_believed_afresh(self, subject, scratch);
}
// Where a point, or an agent as believed, is. point_none() if that is not known.
Vec3 memory_locate(const Beliefs *self, Value place);
bool memory_has_aspect(const Beliefs *self, Handle subject, Name aspect);
// The last noise's signal, as it has faded; and whether that noise is still remembered.
float memory_noise_level(const Beliefs *self);
bool memory_recalls_noise(const Beliefs *self);

// To hold an agent's handle is to know its kind, and no more. NULL if it is known to have gone.
const Kind *beliefs_kind(const Beliefs *self, Handle subject);
// The handle itself, or none if its agent is known to have gone.
static inline Handle beliefs_agent(const Beliefs *self, Handle subject) {
    return beliefs_kind(self, subject) ? subject : HANDLE_NONE;
}
// Whoever has, or last had, that name, unless he has come without its knowing.
Handle beliefs_named(const Beliefs *self, Name name);
// As people know it, for explanations.
const char *beliefs_label(const Beliefs *self, Handle subject, Arena *arena);
// How far from its centre another body keeps others.
float beliefs_extent_m(const Beliefs *self, Handle subject);
// Whether it knows that someone else has claimed a thing: it perceives the claimant, or has lately.
bool beliefs_taken(const Beliefs *self, Handle thing);
// The height of its own eyes, as it stands or crouches.
float beliefs_eye_m(const Beliefs *self);
// The light where it stands; and that which the lamps that it knows of cast on a point.
float beliefs_own_light(const Beliefs *self);
float beliefs_light(const Beliefs *self, Vec3 at);
// The row of a group's leader, to read what its members have told each other. NULL if he has gone.
const uint8_t *beliefs_group_row(const Beliefs *self, Handle leader);

// self_queue, for a query that must claim or note something.
void beliefs_queue(Beliefs *self, EffectApply apply, const void *data, size_t size);
