// Events and changes to others: queued by each worker, then merged in the order of agents' ids.
#pragma once

#include "sim/state/world.h"

// Adds an event, and returns its map for more fields. Declare it in proto/schema/.
Doc *self_emit(Self *self, const char *type);
// The same from serial code. `agent` may be none.
Doc *world_emit(World *world, const char *type, Handle agent);
// Adds an agent's id to a map, if the agent is there.
void world_add_id(const World *world, Doc *map, const char *key, Handle handle);

// Queues a change to be applied serially, in the order of the queueing agents' ids, before this
// tick's move. `data` is copied.
typedef void (*EffectApply)(World *world, const void *data);
void self_queue(Self *self, EffectApply apply, const void *data, size_t size);
// The same, for a change that is chiefly to another agent.
void self_queue_for(Self *self, Handle other, EffectApply apply, const void *data, size_t size);
// Memory that lasts until the next step.
Arena *self_scratch(Self *self);

// Applies the queued effects and events, and any that those queue.
void world_merge(World *world);
