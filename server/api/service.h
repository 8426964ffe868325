// The protocol without sockets: one Source served to any number of peers, as bytes in and bytes
// out. The daemon and the library are each a shell round a Service, which gives it time, carries
// the bytes and sets the limits. Use it from one thread at a time.
#pragma once

#include "api/past_events.h"
#include "api/schema.h"
#include "api/source.h"
#include "api/stream.h"

typedef struct Service Service;
typedef struct Peer Peer;

// What the shell decides, and is told. Those marked optional may be NULL.
typedef struct {
    // Bytes sent to a peer that it has yet to take, with those still in its `out`.
    size_t (*unsent)(const Peer *peer);
    // Closes a peer that has broken a limit or the protocol, and has been told why.
    void (*drop)(Peer *peer, const char *reason);
    // Judges a `hello`, and adds `key` and `rejoined` to its result. If false, it has ended the
    // call.
    bool (*greet)(Peer *peer, Call *call);
    // Adds to the result of `stats`.
    void (*stats)(Service *service, Doc *result);
    // The clock has been paused or resumed, or has another speed.
    void (*clock_changed)(Service *service, bool was_paused);
    // Optional: a call is ending.
    void (*call_ended)(Peer *peer, const Call *call);
    // Optional: some peer's `out` has grown between turns.
    void (*wake)(Service *service);
} Shell;

// Set the first four, zero the rest, and call service_start.
struct Service {
    const Shell *shell;
    bool lockstep, paused;
    size_t max_backlog_bytes; // of events that a slow reader is owed

    Source *source; // set it before any peer is served
    Schema *schema;
    LIST(Peer *) peers; // closed ones stay until the shell takes them out
    uint32_t last_client;

    // With the first, the clock runs only while the second holds. `alive` sets the other two, and
    // the shell clears them as time passes.
    bool waits_for_game, game_is_alive, game_has_called;

    double speed;
    bool stepping; // some peer's `step` has ticks to run
    size_t next_stepped;
    Arena until_arena;
    const Doc *until; // the arguments of `resume`, while it waits for an event

    StreamHub *streams;
    uint32_t subscribers; // at the last tick
    bool clients_return;  // with their keys
    bool keeps_events;    // for those, from the first time that anyone subscribes to events
    PastEvents past_events;
    const char *standing_name;
    Bytes standing;

    uint64_t calls, calls_failed, frames_sent;
};

bool service_start(Service *service, Error *error);
// After its peers have been freed.
void service_free(Service *service);

static inline uint32_t service_tick(const Service *service) {
    return service->source->class->tick(service->source);
}

// Whether ticks come with time, and not only with `step`.
static inline bool service_on_clock(const Service *service) {
    return !service->paused && !service->lockstep &&
           (service->game_is_alive || !service->waits_for_game);
}

static inline double service_period_s(const Service *service) {
    return 1 / (service->source->rate * service->speed);
}

// Tells the shell and the subscribers, if it is a change.
void service_set_clock(Service *service, bool paused, double speed, const char *cause);
// Whether a call's `until` lists only known events. If not, it has failed the call.
bool service_check_event_types(const Service *service, Call *call);
// Sends the `clock` notification. `pace` counts only if the cause is "load".
void service_announce_clock(Service *service, const char *cause, double pace);
// After each tick and its frames: pauses the clock if `resume` or `pause_on` awaited an event of
// it.
void service_check_until(Service *service);
// Sends a notification to every peer that has said hello or subscribed. A `standing` one is also
// sent to later subscribers, until another of that name is announced.
void service_announce(Service *service, const char *name, const Doc *fields, bool standing);
// Adds to the result of `reload` what the simulation says it has changed: NULL if the files had
// not.
void service_add_changes(Doc *result, const Doc *changes);
// Fills in the result of `stats`.
void service_add_stats(Service *service, Doc *result);
// `method` is "leave" or "rejoin".
void service_tell_source(Service *service, uint32_t client, const char *method);
void service_wake(Service *service);
