// An agent in plain values, as frames, `inspect` and `why` give it. Nothing here changes state.
#pragma once

#include "sim/state/world.h"

enum { AGENT_VIEW_MAX_ACTIVE = BRAIN_SORT_COUNT * BRAIN_MAX_PATH };

// Each adds keys to the map `out`.
void agent_view_status(const Self *self, Doc *out);
void agent_view_decision(const Self *self, Doc *out);
// The two halves of a decision: what it has chosen and why, and what its body is doing.
void agent_view_choice(const Self *self, Doc *out);
void agent_view_intents(const Self *self, Doc *out);
// Each adds one key, named after it.
void agent_view_percepts(const Self *self, Doc *out);
void agent_view_blackboard(const Self *self, Doc *out);
void agent_view_brains(Self *self, Doc *out);
// A value under a key: an agent as its id, and `none` as nil.
void agent_view_value(const World *world, Doc *out, const char *key, Value value);
// What is active in its brains, outermost first.
size_t agent_view_active(const World *world, uint32_t slot, Name active[AGENT_VIEW_MAX_ACTIVE]);
// The tick at which the clock showed a moment.
int64_t agent_view_tick(const World *world, Tick moment);
