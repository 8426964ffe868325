// Proves, in test builds, that in a parallel phase an agent writes only its own rows. It hashes
// each agent's rows as the phase begins and after the agent's own turn; any other change is
// another's.
#pragma once

#include "sim/state/world.h"

typedef struct {
    uint64_t *agents; // by slot
    uint64_t shared;  // of what nobody may write
} RowGuard;

// It lasts until the next step.
RowGuard row_guard_begin(const World *world);
// Before the agent's turn: whether nobody has written to its rows.
bool row_guard_untouched(const RowGuard *guard, const World *world, uint32_t slot);
// After its turn.
void row_guard_accept(RowGuard *guard, const World *world, uint32_t slot);
// Whether every write was the agent's own.
bool row_guard_end(const RowGuard *guard, const World *world);
