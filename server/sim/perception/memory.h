// Writing to an agent's memory: what its senses, pain and hearsay put there, and its fading.
#pragma once

#include "sim/perception/beliefs.h"
#include "sim/state/world.h"

// Whatever writes a percept or the last noise says so, which lets the scene pass the rest by.
static inline void memory_stir(const Self *self) {
    self->world->stirred[self->slot] = true;
}

// Whether the subject has died while a sense had hold of it, and the percept does not yet say so.
// Any other death is unknown until the body is found.
static inline bool memory_witnessed_death(const Percept *percept, const Presence *subject) {
    return subject->tags & ~percept->tags & TAG(dead) && percept->contacts;
}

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
// It has perceived that the subject is no more, so nothing in its mind names that one any longer.
void memory_learn_gone(Self *self, Handle subject);
// It has found that someone else has claimed the thing.
void memory_learn_taken(Self *self, Handle thing);
// Fades what no sense has hold of, and drops the old, and those that it saw go or die.
void memory_fade(Self *self);
// The tags that an observer would read from a subject.
Tags memory_seen_tags(const Self *self, const Presence *subject);
// Copies what can be seen of a subject into a percept.
void memory_observe(const Self *self, const Presence *subject, Percept *percept);
// A subject that a target rule holds has the first rank, whatever its faction.
static inline bool memory_is_target(const Self *self, Handle subject) {
    bool held = false;
    for (size_t i = 0; i < self->kind->targets.count; i++)
        held |=
            *ROW_AT(Handle, self->mind.row, self->kind->targets.items[i].slot->offset) == subject;
    return held;
}
// How little a subject matters: 1 for an enemy, 3 for a friend, 2 for the rest.
static inline uint32_t memory_rank_by_faction(const uint8_t *ranks, const Presence *subject) {
    return ranks[subject->faction * 2 + ((subject->tags & TAG(dead)) != 0)];
}
// What it has in mind, for showing: its subjects, then a noise that no subject accounts for, with
// none. Returns the count, which is 0 for the dead.
size_t memory_list(const Self *self, Percept out[KIND_MAX_MEMORY + 1]);
// Whether that has a percept, as it has any of a living subject; and whether it has a noise.
bool memory_lists(const Self *self, const Percept *percept);
bool memory_lists_noise(const Self *self, Percept *noise);
