// An agent in plain values, as frames, `inspect` and `why` give it. Nothing here changes state.
#pragma once

#include "sim/world.h"

enum { PORTRAIT_MAX_ACTIVE = 3 * BRAIN_MAX_PATH };

// Each adds keys to the map `out`.
void portrait_status(const Self *self, Doc *out);
void portrait_decision(const Self *self, Doc *out);
// Each adds one key, named after it.
void portrait_percepts(const Self *self, Doc *out);
void portrait_blackboard(const Self *self, Doc *out);
void portrait_brains(Self *self, Doc *out);
// A value under a key: an agent as its id, and `none` as nil.
void portrait_value(const World *world, Doc *out, const char *key, Value value);
// What is active in its brains, outermost first.
size_t portrait_active(const Self *self, Name active[PORTRAIT_MAX_ACTIVE]);
// The tick at which the clock showed a moment.
int64_t portrait_tick(const World *world, Tick moment);
