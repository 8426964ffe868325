// What a server serves: a live world, or a replay. The server owns the clock, the connections and
// the streams, and calls all of this on its loop's thread.
#pragma once

#include "api/call.h"
#include "sim/view/scene.h"

typedef struct Server Server;
typedef struct Source Source;

typedef struct {
    // The last finished tick's. Never NULL; valid until the source next moves. It has at least the
    // SceneParts asked for.
    const Scene *(*scene)(Source *source, uint32_t parts);
    uint32_t (*tick)(Source *source);
    // Moves on one tick. False at the end, where the clock pauses.
    bool (*advance)(Source *source);
    // Goes to the nearest tick that there is; the server then sends full frames. NULL if live.
    bool (*seek)(Source *source, uint32_t tick, Error *error);
    // False if this tick's is not known.
    bool (*hash)(Source *source, uint64_t *hash);
    // Every method of the schema that the daemon does not answer itself.
    void (*call)(Source *source, Call *call);
    // True once for each thing that the log and the clients should be told. Polled often.
    bool (*take_warning)(Source *source, Error *warning);
    // Adds to the result of `stats`. May be NULL.
    void (*stats)(Source *source, Doc *result);
    // `method` is "leave" or "rejoin". May be NULL.
    void (*client_changed)(Source *source, uint32_t client, const char *method);
    // The id of an agent that `id` or `name` will stand for in the next tick, or 0. May be NULL.
    uint32_t (*find)(Source *source, const Doc *args);
    // Around serving, for a source that has handles or work of its own on the loop. May be NULL.
    void (*start)(Source *source, Server *server);
    void (*stop)(Source *source);
} SourceClass;

// The first member of each kind of source, which keeps it up to date.
struct Source {
    const SourceClass *class;
    const char *name;     // the world's
    int rate;             // ticks a second
    uint32_t last_client; // new clients are numbered after this
    bool has_overlay;
    const char *level_file; // of a live world, or NULL
};
