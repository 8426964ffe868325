// A module adds actions, queries, calls and hooks to the simulation. A file NAME_module.c defines
// `const SimModule NAME_module`, and the build finds it. Its definitions come from a section
// (load/section.h), which leaves them in `modules[MODULE_NAME]` of the Defs and of each Kind, and
// adds its state to their layouts. Modules run in the order of their names.
#pragma once

#include "sim/life.h"

// A client's call. Its arguments may come from a damaged file, so read them with fallbacks.
typedef struct {
    World *world;
    uint32_t client;
    const Doc *args;
    const Kind *kind; // of the agent named, which may still be waiting to spawn
    bool applying;    // it was accepted earlier, and its tick has come
    Doc *result;
    Error *error;
} Request;

typedef struct {
    const char *method;
    bool names_agent; // by `id` or `name`
    // Runs when the call arrives and again just before `apply`, and changes nothing. May be NULL.
    SimResult (*check)(const Request *request);
    // Serial. `self` is the agent named, or NULL.
    void (*apply)(const Request *request, Self *self);
} InputDef;

// A call that changes nothing.
typedef struct {
    const char *method;
    bool names_agent;
    SimResult (*answer)(const Request *request, Self *self);
} ViewDef;

// Sets the request's error, and returns `result`.
SimResult request_fail(const Request *request, SimResult result, const char *format, ...)
    PRINTF_LIKE(3, 4);

// Checks that an optional argument is the id of an agent that is there or waiting to spawn.
SimResult request_check_id(const Request *request, const char *key);
// The agent that such an argument names; none if it is absent or has gone.
Handle request_agent(const Request *request, const char *key);
// Checks that a point is given and, if `must_stand`, that it is on a floor. `point` may be NULL.
SimResult request_point(const Request *request, const Doc *doc, bool must_stand, Vec3 *point);
// A number within a range, or the fallback.
float request_number(const Doc *doc, float least, float most, float fallback);
// A plain value as one of that type. Text must be a name that the world's files have.
SimResult request_value(const Request *request, const Doc *doc, ValueType type, Value *value);

// Every member may be NULL. Tables end with a NULL name.
typedef struct {
    const ActionDef *actions;
    const QueryDef *queries;
    const InputDef *inputs;
    const ViewDef *views;

    // Serial, for the world.
    void (*begin)(World *world);        // once, after the world's own agents are spawned
    void (*before_think)(World *world); // after the senses
    void (*merge)(World *world);        // after the effects of the act phase

    // These are called only for kinds that have definitions of this module. Serial:
    void (*spawned)(Self *self);
    void (*hurt)(Self *self, const Damage *damage); // before any death
    void (*ended)(Self *self);                      // once: it has died, or is leaving alive
    void (*carried)(Self *self);                    // its state has come into an edited world
    // In parallel, for the living:
    void (*think)(Self *self); // just before its brains do
    void (*act)(Self *self);   // every tick, after its action

    // These change nothing, and are called for every kind.
    void (*inspect)(Self *self, Doc *out); // adds keys to what `inspect` gives
    void (*explain)(Self *self);           // adds to `why`, with trace_line
    void (*describe)(const Defs *defs, Doc *out);
    void (*director)(World *world, Doc *out); // adds keys to the `director` topic
} SimModule;

extern const SimModule *const sim_modules[MODULE_COUNT];
extern const char *const sim_module_names[MODULE_COUNT];

// Calls a hook of each module that the agent's kind uses.
#define MODULES_CALL(self, hook, ...) \
    for (int module = 0; module < MODULE_COUNT; module++) \
        if ((self)->kind->modules[module] && sim_modules[module]->hook) \
    sim_modules[module]->hook(__VA_ARGS__)

// Opens a query's function, with `self` at hand: QUERY(ask_speed) { return cell_number(...); }
#define QUERY(function) \
    static inline Cell function##_body(Self *self, const Cell *args); \
    static Cell function(Mind *mind, const Cell *args) { \
        return function##_body(self_of(mind), args); \
    } \
    static inline Cell function##_body(Self *self __attribute__((unused)), \
                                       const Cell *args __attribute__((unused)))
