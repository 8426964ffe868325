// A running world, from outside: a pure function from state and inputs to the next state.
// It has no clock, file or global. Use one world from one thread at a time.
#pragma once

#include "base/doc.h"

// Bump this with any change that alters what a world and its inputs lead to.
enum { SIM_REVISION = 2 };

// A compiled world (load/load.h). Immutable and counted, so that worlds on any thread can share it.
typedef struct Defs Defs;
typedef struct World World;

const Defs *defs_retain(const Defs *defs);
void defs_release(const Defs *defs);
const char *defs_name(const Defs *defs);
// NULL unless its level comes from a file.
const char *defs_level_file(const Defs *defs);
// Ticks a second.
int defs_rate(const Defs *defs);
// What never changes, for clients: {name, rate, level, kinds, factions, places, routes, zones}.
Doc *defs_describe(const Defs *defs, Arena *arena);

// At tick 0, with the world file's agents in place. Retains `defs`.
World *sim_new(const Defs *defs, uint64_t seed, int threads, Error *error);
void sim_free(World *world);
const Defs *sim_defs(const World *world);
// The last finished tick.
uint32_t sim_tick(const World *world);
uint32_t sim_agent_count(const World *world);
void sim_step(World *world);
// The last tick's events, in order: a list of {tick, type, agent, ...}. Valid until the next step.
const Doc *sim_events(const World *world);

typedef enum {
    SIM_INPUTS,
    SIM_SENSE,
    SIM_THINK,
    SIM_ACT,
    SIM_MERGE,
    SIM_HEAR,
    SIM_MOVE,
    SIM_PUBLISH,
    SIM_PHASES
} SimPhase;
extern const char *const sim_phase_names[SIM_PHASES];

// Where the ticks' time goes, by the caller's clock. Each step adds to it; no result depends on it.
typedef struct {
    uint64_t (*now_ns)(void); // any of the world's threads may call it
    uint64_t phase_ns[SIM_PHASES];
    uint64_t moved, sensed, thought; // how often an agent did
    // If not NULL, a row for each kind, in the order of defs_describe's, for the phases in which
    // agents work alone. Timing each agent slows the tick, and needs a world with one thread.
    uint64_t (*kind_ns)[SIM_PHASES];
    // If not NULL, it is told of each input once that has been applied.
    void (*applied)(void *context, uint32_t client, const char *method);
    void *context;
} SimProfile;

// NULL stops it.
void sim_profile(World *world, SimProfile *profile);

// The one door for everything from outside. `method` is a call that the schema marks as an input,
// with arguments that have passed its checks. Beside those, a server submits `leave` {} when a
// client goes and `rejoin` {} when it is back, `restart` {} when it has resumed
// a session, and a what-if submits `stand_in` {} when it has
// diverged. `client` is a number that the server gives each connection, from 1.
typedef struct {
    uint32_t client;
    const char *method;
    const Doc *args; // a map
} SimInput;

typedef enum { SIM_OK, SIM_BAD_ARGUMENT, SIM_NOT_FOUND, SIM_REFUSED } SimResult;

// Whether `method` is for sim_submit, or for sim_query.
bool sim_is_input(const char *method);
bool sim_is_query(const char *method);
// Checks an input against the state and those already queued, copies it to apply in the next
// step, and adds its answer to the map `result`. One that is refused changes nothing.
SimResult sim_submit(World *world, SimInput input, Doc *result, Error *error);
// Whether the world shows a `load` that no step has applied yet, and so is not as that tick left
// it.
bool sim_is_preview(const World *world);
// The inputs that the last step applied, in order: a list of {client, method, args}. Submitting
// them to the state before that step repeats it. Ids that a spawn was given are in its args, so a
// replay in an edited world sends later inputs to the same agent. Valid until the next step.
const Doc *sim_inputs(const World *world);
// Queues one of those again. If it no longer fits the world, the step has a `rejected` event.
void sim_resubmit(World *world, const Doc *recorded);
// Answers `inspect`, `agents`, `world`, `save` and other calls that change nothing.
SimResult sim_query(World *world, const char *method, const Doc *args, Doc *result, Error *error);

uint64_t sim_hash(const World *world);
// Calls `visit` with each agent's own hash, in id order.
void sim_hash_agents(const World *world, void (*visit)(void *context, uint32_t id, uint64_t hash),
                     void *context);

// Appends the state after the last step, uncompressed, with every field named. Queued inputs are
// not part of it.
void sim_snapshot(const World *world, Bytes *out);
// A world at the snapshot's tick. Under the same definitions it continues exactly; under others,
// state is carried over by name, running actions are halted, and edits to `spawn` are followed.
// The bytes need not be trusted.
World *sim_restore(const Defs *defs, Span snapshot, int threads, Error *error);
// Swaps the definitions between steps, carrying state over as sim_restore does. Queued inputs stay.
// It adds {dropped, added, edited}, lists of text, to `changes`, which may be NULL.
bool sim_reload(World *world, const Defs *defs, Doc *changes, Error *error);
// The same, but running actions go on if the edit allows (sim/state/edits.h). `*went_on` says
// whether.
bool sim_retune(World *world, const Defs *defs, bool *went_on, Error *error);
// Starts another world between steps, with no agent carried over. The tick, the sequences of ids,
// queued inputs and the kinds whose bodies clients have taken go on.
bool sim_load_world(World *world, const Defs *defs, Error *error);

// To explain an agent: restore a keyframe from before its last think (a second back is enough),
// watch it, step to the tick in question, and ask. Watching changes no result.
void sim_watch(World *world, uint32_t agent_id);
// `args` names the agent and, optionally, a `subject`, as the `why` call does. Adds {agent, name,
// kind, tick, doing, since, reason, rule, thought_at, percepts, subject, lines}, where `lines` has
// all of it in words, in the form that mind/trace.h gives, each with its `section`.
SimResult sim_explain(World *world, const Doc *args, Doc *result, Error *error);
// The id of the agent that a call's `id` or `name` stands for, or 0.
uint32_t sim_find(const World *world, const Doc *args);
