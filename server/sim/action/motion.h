// The move phase: tells the crowd what each body is like now, and lets it move them.
#pragma once

#include "sim/state/world.h"

void world_move(World *world);
