// A second world that runs recorded ticks again. It is kept between questions, so that following a
// run forwards costs only the new ticks.
#pragma once

#include "session/format/input_log.h"

// Set `log` and `threads`, and zero the rest, to start. After a failure there is no world.
typedef struct {
    InputLog log;
    int threads;
    World *world;
    uint32_t watched, watched_from;
    uint32_t reloads; // how many the last step applied, and the last of them
    Reload reload;
    Bytes record;
    Arena arena;
} Rerun;

// Runs the next tick. It fails if the result is not what a recorded hash says.
bool rerun_step(Rerun *rerun, Error *error);
// Brings the world to the end of a tick.
bool rerun_reach(Rerun *rerun, uint32_t tick, Error *error);
// The same, having watched the agent that `args` names for long enough to explain it.
bool rerun_watch(Rerun *rerun, uint32_t tick, const Doc *args, Error *error);
// Frees the world and all else. It can be used again.
void rerun_free(Rerun *rerun);
