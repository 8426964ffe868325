// What the core borrows from the program that it is part of. The core makes no call to the
// operating system, so a game can link it. Files come through a BundleSource, and time as an
// argument.
#pragma once

typedef struct {
    // A pool of up to `workers` threads. If this or its result is NULL, all work is done in turn.
    struct Jobs *(*new_jobs)(int workers);
    int cores;                            // how many workers are worth having for a bake
    const struct LevelImporter *importer; // load/level.h
    void (*out_of_memory)(void);          // told before the abort; may be NULL
} Services;

// Call it once, before anything else. `services` must last.
void services_use(const Services *services);
const Services *services_current(void);
