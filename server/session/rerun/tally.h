// Follows a run's scenes, and adds up how it turned out.
#pragma once

#include "base/names.h"
#include "session/format/agent_table.h"

typedef struct {
    uint32_t id;
    Name name, kind, state; // a state is "kind: doing"
    bool alive;
    float health;
} Tallied;

typedef struct {
    Name label;
    uint32_t tick;
} Death;

typedef LIST(double) Sums; // indexed by Name

// Set `names`, which tallies may share, and zero the rest, to start.
typedef struct {
    Names *names;
    AgentTable agents; // of Tallied, beside the last scene's agents
    Sums events, seconds;
    LIST(Death) deaths;
    uint32_t serial;
    Arena scratch;
} Tally;

// `seconds` is the length of the scene's tick, or 0 for the scene that a run starts from.
void tally_add(Tally *tally, const Scene *scene, double seconds);
// The index of the agent that is another tally's: by name if it has one, or else by id; or -1.
int64_t tally_match(const Tally *tally, const Tallied *other, uint32_t likely_index);
// Adds maps of numbers: `events` by type, `alive` by kind, `seconds` by state, `health` by name,
// and the tick that agents `died` at.
void tally_describe(const Tally *tally, Doc *result);
void tally_free(Tally *tally);
