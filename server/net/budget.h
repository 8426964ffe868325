// Shares a part of each tick among the clients that change the world, by what their inputs cost:
// to apply, and to tell every subscriber of. It also paces their spawns.
#pragma once

#include "net/source.h"

// During a tick: one of that client's inputs took this long, and caused this much of events.
void budget_charge(Server *server, uint32_t client, double seconds, size_t event_bytes);
// That client has queued a spawn, in a world of this many agents. If there have been many of
// late, its next call waits for the next tick.
void budget_charge_spawn(Server *server, uint32_t client, uint32_t agents);
// The share of its period that a tick has lately taken; 0 unless the clock is running.
double budget_load(const Server *server);
// Whether the ticks are well behind the clock.
bool budget_is_late(const Server *server);
// After each tick: renews every client's ration.
void budget_renew(Server *server);
