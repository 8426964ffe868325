// Shares a part of the server's time among greedy clients, by what their calls cost: to answer, to
// apply, and to tell every subscriber of. It also paces their spawns.
#pragma once

#include "api/source.h"

// During a tick: one of that client's inputs took this long, and caused this much of events.
void budget_charge(Server *server, uint32_t client, double seconds, size_t event_bytes);
// That client has queued an input whose events may come to this much. If it has queued many such,
// its next call waits for the next tick.
void budget_reserve(Server *server, uint32_t client, size_t event_bytes);
// Likewise for a spawn, in a world of this many agents.
void budget_charge_spawn(Server *server, uint32_t client, uint32_t agents);
// That client's calls took this long to answer. While the server is busy, it pays by waiting.
void budget_charge_calls(Server *server, uint32_t client, double seconds);
// After each tick: renews every client's quota.
void budget_renew(Server *server);
