// A world that a game has opened. Its bytes wait in two boxes, under a lock of their own, so that
// the game never waits for a tick that another thread is running.
#pragma once

#include "local/scope.h"
#include "local/shell.h"

// A game that has not come for its bytes in this long is loading, suspended or in a debugger.
enum { LOCAL_ABSENT_NS = 500000000 };

struct MenaceLocal {
    Scope scope;
    pthread_t thread;
    bool has_thread;

    pthread_mutex_t running; // take it before `mail`
    LocalShell shell;

    pthread_mutex_t mail;
    pthread_cond_t changed;
    Bytes inbox, outbox;
    size_t received;    // of the outbox
    const char *ended;  // why, once nothing more will be put in the outbox
    uint64_t looked_ns; // when the game last came for its bytes; 0 if never
    bool draining; // the game has not yet been told that the last ticks' bytes are all received
    bool prodded, stopping; // for the thread
};

typedef struct {
    bool more;     // there is more to do at once
    double idle_s; // until the next tick
} TurnOutcome;

// Hands the inbox to the world, lets it work for a moment, and fills the outbox. Ticks that are due
// are run only if `ticking`. Call it with neither lock.
TurnOutcome local_turn(MenaceLocal *local, bool ticking);
// The body of the world's own thread; `context` is the MenaceLocal.
void *local_run(void *context);
