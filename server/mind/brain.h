// What the simulation asks of any brain. A brain keeps all its state in the agent's row.
#pragma once

#include "mind/host.h"

// The sorts of brain, in the order in which they think. A kind has at most one of each, under the
// key NAME. Each sort supplies a BrainType, NAME_brain, and a loader, NAME_load (load/brains.h).
#define BRAIN_SORTS(SORT) SORT(machines) SORT(tree) SORT(planner)

#define BRAIN_SORT_INDEX(name) BRAIN_SORT_##name,
enum { BRAIN_SORTS(BRAIN_SORT_INDEX) BRAIN_SORT_COUNT };
#undef BRAIN_SORT_INDEX

enum { BRAIN_MAX_PATH = 32 };

typedef struct {
    const char *type; // its name in BRAIN_SORTS
    // Returns true while it has taken the agent over: later brains are then halted, and wait.
    bool (*think)(const void *def, Mind *mind);
    // Hands over a message, just before a think. Its payload is in the `message.*` queries.
    void (*receive)(const void *def, Mind *mind, Name message);
    // Halts running actions but keeps its place, so that the next think carries on. Also called
    // after state has been carried into an edited world, when it must mend whatever no longer fits.
    void (*halt)(const void *def, Mind *mind);
    // The agent is dying or leaving: leave every state, for good.
    void (*stop)(const void *def, Mind *mind, const char *reason);
    // What is active, outermost first (states; nodes; the goal and its plan). Returns the count.
    size_t (*path)(const void *def, const uint8_t *row, Name path[BRAIN_MAX_PATH]);
    // Its fixed structure, and one agent's place in it, for drawing. Neither changes anything.
    void (*describe)(const void *def, const Names *names, Doc *out);
    void (*inspect)(const void *def, Mind *mind, Doc *out);
    // Adds a gist (mind/gist.h) for each option that a think passes over unasked. May be NULL.
    void (*unconsidered)(const void *def, Mind *mind);
} BrainType;

typedef struct {
    const BrainType *type;
    const void *def;
    uint32_t offset; // about where its state begins in a row, for prefetching
} Brain;
