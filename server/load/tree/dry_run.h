// A tree run with no world, on leaves whose results are written out beforehand.
#pragma once

#include "load/tree/files.h"

enum { DRY_RUN_MAX_TICKS = 100000, DRY_RUN_MAX_LEAVES = 2000 };

typedef struct {
    // Maps a leaf's `name` or ID to letters: letter N (R, S or F) is its result in tick N, and the
    // last one holds from then on.
    const Doc *leaves;
    const Doc *main;     // the ID of the tree to run, or NULL
    const Doc *unlocked; // a list of the branches whose gates are open
    const Doc *messages; // a list of "TICK:NAME"
    uint32_t ticks;      // 0 for as many as the longest leaf has letters
    float rate_hz;
    uint64_t seed;
    bool explain; // adds `why` to each tick
} DryRun;

// Appends {status, running, halted} to the list `ticks` for each tick, with `events` if it sent
// any. False after a report.
bool tree_dry_run(Loader *loader, const TreeFiles *files, const DryRun *run, Doc *ticks);
