// Which of many points an agent can roam to. Points come in runs on one island, so the answer for
// the last other island is kept.
#pragma once

#include "sim/state/ground.h"

// Set `own` to the agent's island, and zero the rest, to start. 0 there lets every point through.
typedef struct {
    uint32_t own, other;
    bool other_is_joined;
} KnownIslands;

static inline bool islands_cut_off(const Beliefs *self, KnownIslands *islands, Vec3 at) {
    uint32_t island = islands->own ? level_island(self->defs->level, at) : 0;
    if (island == islands->own)
        return false;
    if (island != islands->other)
        islands->other_is_joined = island && self_can_roam_to(self, at);
    islands->other = island;
    return !islands->other_is_joined;
}
