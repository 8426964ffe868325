// The one door: calls are checked as they arrive, queued, and checked again as they are applied.
#pragma once

#include "sim/tick/request.h"

typedef struct InputDef {
    const char *method;
    bool names_agent; // by `id` or `name`
    // Runs when the call arrives and again just before `apply`, and changes nothing. May be NULL.
    SimResult (*check)(const Request *request);
    // Serial. `self` is the agent named, or NULL.
    void (*apply)(const Request *request, Self *self);
    bool is_sample;     // a later call about the same agent replaces one that waits: samples.h
    bool shows_at_once; // without waiting for the tick: preview.h
} InputDef;

// A call that changes nothing.
typedef struct ViewDef {
    const char *method;
    bool names_agent;
    SimResult (*answer)(const Request *request, Self *self);
} ViewDef;

// Checks that an optional argument is the id of an agent that is there or waiting to spawn.
SimResult request_check_id(const Request *request, const char *key);
// The agent that such an argument names; none if it is absent or has gone.
Handle request_agent(const Request *request, const char *key);
// What a call's `id` or `name` stands for, among the agents there now.
Handle inputs_find(const World *world, const Doc *args, Error *error);
// Whether an agent has that name, or will once the queued inputs are applied.
bool inputs_name_taken(const Request *request, const char *name);
bool inputs_show_at_once(const char *method);
// Applies those that are queued.
void inputs_apply(World *world);
