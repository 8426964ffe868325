// One client, whatever carries its bytes: what it has sent, what it may do, and what it is owed.
#pragma once

#include "api/service.h"

enum {
    MAX_MESSAGE_BYTES = 1 << 20,
    MAX_MESSAGE_VALUES = 1 << 18,
    SKIP_FRAMES_BYTES = 256 << 10, // unsent, past which frames are left out
};

typedef struct OpenCall OpenCall;

// How far a client has had the events that it subscribes to.
typedef struct {
    bool takes_events;
    uint32_t tick;
} EventsTold;

// The first member of whatever a shell keeps for a client.
struct Peer {
    Service *service;
    uint32_t client;
    bool admitted; // may make calls
    Role role;
    bool greeted;   // has said hello or subscribed, so it expects notifications
    bool has_acted; // the world knows of it
    bool deaf;      // nothing reaches it, but what it sent is still served
    bool closed;
    bool owed_past_events; // has come back, and has yet to subscribe to events again

    Bytes in;
    size_t in_used;
    WireScan scan;
    size_t message_limit;
    uint32_t open_calls;
    OpenCall *awaited; // later calls wait for this one

    Bytes out; // the shell takes what it can

    Stream *stream; // NULL unless subscribed
    uint32_t every_ticks, ticks_unsent;
    bool owes_frame;
    EventsTold told;     // a shell carries it over to the client's next connection
    uint32_t steps_left; // of the `step` that is awaited

    Arena until_arena;
    const Doc *until; // the arguments of its `pause_on`, while they name any event
    uint32_t played;  // the agent that its `play` named
};

// Gives it the next client number, and adds it to the service's peers as an admitted admin.
void peer_open(Peer *peer, Service *service);
// Returns how many bytes now wait to be looked at.
size_t peer_receive(Peer *peer, Span bytes);
// Serves its next message. False if none is whole. No call of its may be `awaited`.
bool peer_serve(Peer *peer);
// Tells it why, and has the shell close it.
void peer_drop(Peer *peer, const char *format, ...) PRINTF_LIKE(2, 3);
// Ends its subscription and its `step`. Telling the source that it has left is up to the shell.
void peer_close(Peer *peer);
// Frees what it holds, once it is closed and its calls have ended.
void peer_free(Peer *peer);
