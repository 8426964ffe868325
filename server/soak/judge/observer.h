// Finds, after each step, where a condition has come about.
#pragma once

#include "features/expect/scenario.h"

typedef struct {
    uint32_t id;
    const Kind *kind;
    const char *name;
} KnownAgent;

// Zero to start. It remembers who was there a tick ago, since an event may be about one who has
// gone.
typedef struct {
    World *world;
    uint32_t first_tick;
    LIST(KnownAgent) known; // by id
    Arena names;
} Observer;

// An expression has no place among a tick's events. It counts as before or after any of them.
enum { OBSERVED_ANYWHERE = -1 };

typedef struct {
    int32_t index; // among the tick's events, or OBSERVED_ANYWHERE
    uint32_t agent;
} Occurrence;

// One condition being followed. Set the first member, and zero the rest.
typedef struct {
    const Condition *condition;
    bool judged;  // its agent or kind has been in the world
    bool holding; // its expression held after the last step
    ConditionFinding finding;
    LIST(Occurrence) occurrences; // in the last step: its events, or its expression coming to hold
} Observed;

void observer_start(Observer *observer, World *world);
// After each step, call observer_look for each condition, and then observer_end_tick.
void observer_look(const Observer *observer, Observed *observed);
void observer_end_tick(Observer *observer);
// Since the start.
double observer_seconds(const Observer *observer);
void observer_free(Observer *observer);

// Whether its expression holds, or its event has come, in the last step.
static inline bool observed_now(const Observed *observed) {
    return observed->holding || observed->occurrences.count;
}
// A map or an expression as it was written, on one line, without the key `leaving_out`.
const char *scenario_words(Arena *arena, const Doc *doc, const char *leaving_out);
