// A feature is one mechanic whole: its keys, state, actions, queries, calls and hooks. Each has a
// folder under features/, and a line in features/features.h. Its `keys` leave its definitions in
// `features[FEATURE_name]` of the Defs and of each Kind, and add its state to their layouts.
#pragma once

#include "sim/state/world.h"

typedef struct LoadSection LoadSection; // load/section.h
typedef struct InputDef InputDef;       // sim/tick/inputs.h
typedef struct ViewDef ViewDef;
typedef struct Damage Damage; // sim/life/damage.h

// Every member but `name` may be NULL. Tables end with a NULL name.
typedef struct {
    const char *name;
    const LoadSection *keys;
    const ActionDef *actions;
    const QueryDef *queries;
    const InputDef *inputs;
    const ViewDef *views;

    // Serial, for the world.
    void (*begin)(World *world);        // once, after the world's own agents are spawned
    void (*before_think)(World *world); // before agents sense, think and act
    void (*merge)(World *world);        // after the effects of the act phase
    void (*next_world)(const World *from, World *to); // before `to` begins in its place

    // These are called only for kinds that have definitions of this feature. Serial:
    void (*spawned)(Self *self);
    void (*hurt)(Self *self, const Damage *damage); // before any death
    void (*ended)(Self *self);                      // once: it has died, or is leaving alive
    void (*carried)(Self *self);                    // its state has come into an edited world
    // In parallel, for the living:
    void (*think)(Self *self); // just before its brains do
    void (*act)(Self *self);   // every tick, after its action

    // These change nothing, and are called for every kind.
    bool (*freezes)(const Self *self); // whether one whose driver has gone waits, mind and body
    bool (*resolves_hits)(const World *world); // whether a hit is only reported, and does no damage
    void (*inspect)(Self *self, Doc *out);     // adds keys to what `inspect` gives
    void (*explain)(Self *self);               // adds to `why`, with trace_line
    void (*describe)(const Defs *defs, Doc *out);
    void (*director)(World *world, Doc *out);     // adds keys to the `director` topic
    uint64_t (*director_key)(const World *world); // changes whenever what that would add does
} Feature;

// In the order of features/features.h.
extern const Feature *const features[];
extern const int feature_count;

// Calls a hook of each feature that the agent's kind uses.
#define FEATURES_CALL(self, hook, ...) \
    for (int feature = 0; feature < feature_count; feature++) \
        if ((self)->kind->features[feature] && features[feature]->hook) \
    features[feature]->hook(__VA_ARGS__)

// Opens a query's function, with `self` at hand: QUERY(ask_speed) { return cell_number(...); }
// There `self` is the agent's Beliefs, which hold no World.
#define QUERY(function) \
    static inline Cell function##_body(Beliefs *self, const Cell *args); \
    static Cell function(Mind *mind, const Cell *args) { \
        return function##_body((Beliefs *)mind, args); \
    } \
    static inline Cell function##_body(Beliefs *self __attribute__((unused)), \
                                       const Cell *args __attribute__((unused)))
