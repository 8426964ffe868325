// What a soak finds wrong with a run: a list of {check, tick, agent, name, at, text}.
#pragma once

#include "sim/state/world.h"

// Only the first failure of each check is kept; NULL for a later one. `world` is NULL if the run
// did not survive to tell, and `agent` may be none.
Doc *failure_add(Doc *failures, const char *check, const World *world, Handle agent,
                 const char *format, ...) PRINTF_LIKE(5, 6);
// "stuck at tick 90, rex: it has not moved", for people.
const char *failure_words(Arena *arena, const Doc *failure);
