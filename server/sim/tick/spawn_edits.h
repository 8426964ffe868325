// Brings a restored world into line with the edits that were made to its `spawn`.
#pragma once

#include "sim/state/snapshot.h"

// Adds, moves and removes agents as their entries have changed, and notes that in `edits`. An agent
// keeps whatever its entry does not now say differently.
void spawn_edits_follow(World *world, SnapshotEdits *edits);
// The same between two ticks, where its events would belong to neither, and are let go.
void spawn_edits_follow_quietly(World *world, SnapshotEdits *edits);
