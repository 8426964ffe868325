// The library's shell round a Service: one world, one peer, and the clock. All of it runs in the
// world's scope, on one thread at a time.
#pragma once

#include "api/clock.h"
#include "api/peer.h"
#include "local/world.h"

typedef struct {
    Service service;
    Peer peer;
    LocalWorld world;
    TickClock clock;
    Timings timings;
    double started_s;
    uint64_t frames_skipped;
    Error dropped; // why the peer is closed

    // Whoever carries the peer's bytes keeps these up to date.
    size_t unreceived;
    uint64_t bytes_sent;
} LocalShell;

// It must be zero, and not move.
bool shell_open(LocalShell *shell, const char *world, Error *error);
// The time by the game's clock, if it has lent one.
double shell_now_s(void);
// Whether the game is there to see the ticks. While it is not, the clock stands.
void shell_set_watched(LocalShell *shell, bool watched);
// Answers calls and runs their steps, for a moment. True if there is more that it could do at once.
bool shell_serve(LocalShell *shell);
// Runs the ticks that the clock makes due, for no longer than about one tick's period.
void shell_tick(LocalShell *shell);
// Until the next tick is due; infinite if the clock stands.
double shell_idle_s(const LocalShell *shell);
