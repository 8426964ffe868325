// The ticks that `step` calls ask for. The shell runs them.
#pragma once

#include "api/rpc.h"

// Whose tick is next; NULL if nobody's. Peers that are stepping take turns, a tick each.
Peer *steps_next(Service *service);
// That tick has been run or, if not `moved`, the source is at its end.
void steps_count(Peer *stepper, bool moved);
// Answers a `step` at the present tick.
void steps_end(OpenCall *request);
