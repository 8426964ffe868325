// One call from a client, from its checked arguments to its answer. Whoever is handed a Call ends
// it exactly once, at once or later, on the loop's thread. That is safe after the client has gone.
#pragma once

#include "proto/wire.h"
#include "sim/sim.h"

typedef struct Call Call;
typedef void (*CallWork)(Call *call, void *context);

struct Call {
    Arena arena; // lasts until the call ends
    const char *method;
    const Doc *args; // a map that has passed the schema's checks, with its defaults filled in
    uint32_t client;
    bool unheard; // no reply can reach the client, so a query need not be worked out

    Doc *result;   // an empty map, to fill
    Bytes packed;  // or else the result as MessagePack, if this is not empty
    WireCode code; // if it is not WIRE_OK, the answer is this and `error`
    Error error;
    bool was_input; // the world took it, so must be told when this client leaves
};

// Sends the answer, and frees the call.
void call_end(Call *call);
// Ends it with an error.
void call_fail(Call *call, WireCode code, const char *format, ...) PRINTF_LIKE(3, 4);
// Runs `work` on another thread, and then ends the call. Such works run one at a time, with
// clients taking turns, and none is running or waiting when the source is freed.
void call_offload(Call *call, CallWork work, void *context);
// Makes the client's later calls wait until this one has ended.
void call_hold(Call *call);

WireCode call_code(SimResult result);
