// Which entry of an edited `spawn` is which of the old one.
#pragma once

#include "sim/state/spawn_record.h"

// Whether an entry has been moved by more than a new bake of the floor would move it.
bool spawn_has_moved(const SpawnRecord *old, const SpawnRecord *now);
// For each old entry, 1 + the index of the new one that it has become, or 0 if it is deleted.
uint16_t *spawn_match(Arena *arena, const SpawnRecord *old, size_t old_count,
                      const SpawnRecord *now, size_t count);
