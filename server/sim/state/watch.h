// The last two thinks of the agent that is being explained.
#pragma once

#include "mind/gist.h"

typedef struct {
    uint32_t tick;
    Arena *arena;
    Doc *trace; // NULL if there was no such think
    Gists gists;
} WatchedThink;

typedef struct {
    uint32_t id;
    WatchedThink last, previous;
    const char *was_doing, *was_reason, *was_rule; // as the last began
    Arena arenas[2];                               // the thinks take turns with them
} Watch;
