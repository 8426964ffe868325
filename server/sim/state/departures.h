// Who the agents were that have left the world. Without this, a handle would tell whoever holds it
// the moment when its agent went. Only the last WORLD_MAX_DEPARTURES are kept.
#pragma once

#include "sim/state/world.h"

// Serial, just before the agent is removed.
void departures_add(World *world, uint32_t slot);
// NULL if there is none.
const Departure *departures_find(const World *world, Handle handle);
// The last who had that name, or none.
Handle departures_named(const World *world, Name name);
// After a restore under edited definitions, or from a damaged file.
void departures_drop_kindless(World *world);

// The kind of an agent that is there or has lately gone; otherwise NULL.
static inline const Kind *world_kind_of(const World *world, Handle handle) {
    const Presence *presence = world_presence(world, handle);
    if (presence || !handle)
        return presence ? presence->kind : NULL;
    const Departure *gone = departures_find(world, handle);
    return gone ? &world->defs->kinds[gone->kind - 1] : NULL;
}

// Likewise its id; otherwise 0.
static inline uint32_t world_id_of(const World *world, Handle handle) {
    uint32_t id = world_id(world, handle);
    const Departure *gone = id || !handle ? NULL : departures_find(world, handle);
    return gone ? gone->id : id;
}
