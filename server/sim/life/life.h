// Birth and death. The world_ calls are serial; the self_ calls queue them.
#pragma once

#include "sim/state/world.h"

// `id` is 0 for the world's next. Returns none if the world is full.
Handle world_spawn(World *world, const Birth *birth, uint32_t id, Handle maker);
void self_spawn(Self *self, const Birth *birth);
void world_remove(World *world, Handle agent, const char *cause);
void world_kill(World *world, Handle victim, Handle by, Name cause);
