// Works out what each client's inputs cost in a tick. That is known only at its end, since the
// events that list their hearers are filled in by later phases.
#pragma once

#include "api/source.h"
#include "base/list.h"
#include "sim/sim.h"

typedef struct {
    uint32_t client;
    uint32_t events; // the tick's, up to and with this input's
    uint64_t ns;
    bool sends; // a message, whose event comes later
} InputCost;

// Set the first two, and zero the rest, to start.
typedef struct {
    Server *server;
    World *world;

    LIST(InputCost) applied;
    Bytes packed;
} InputCosts;

// Before the tick: holds its client back if it has queued many inputs that could be dear.
void input_costs_foresee(InputCosts *costs, SimInput input);
// During the tick; `context` is the InputCosts.
void input_costs_note(void *context, uint32_t client, const char *method, uint64_t ns);
// After the tick.
void input_costs_charge(InputCosts *costs);
void input_costs_free(InputCosts *costs);
