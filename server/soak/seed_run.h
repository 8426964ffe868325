// One seed of a soak, in this process: recorded, checked as it runs, and then verified.
#pragma once

#include "load/bundle.h"
#include "sim/sim.h"

typedef struct {
    const Defs *defs;
    const Bundle *bundle;
    uint64_t seed;
    uint32_t ticks;
    const char *bot_kind; // to spawn `bots` of; may be NULL
    uint32_t bots;
    const char *session; // the file to make; with NULL, the run is neither recorded nor verified
    bool strict;         // an expectation that is never judged fails it
    // Called before each step. Tests plant faults with it.
    void (*tamper)(World *world);
} SeedRunOptions;

// Adds {seed, ticks, hash, events, failures, held, measures, deaths, stuck, coverage, state_kb,
// process_kb, replayed}. False if it could not be run at all.
bool soak_run_seed(const SeedRunOptions *options, Doc *result, Error *error);
// Adds a `replay` failure if the session does not verify.
void soak_verify(const char *path, Doc *failures);
