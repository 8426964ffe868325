// Changing an agent's tags.
#pragma once

#include "sim/state/world.h"

// Others see the change from the next tick. Only death sets `dead`.
void world_tag(World *world, Handle agent, Tags add, Tags remove, Handle by);
// At once for the agent itself; queued for another.
void self_tag(Self *self, Handle agent, Tags add, Tags remove);
