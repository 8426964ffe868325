// A planning problem on its own, as `menace plan` takes it: {start, goal, actions}, where an action
// is {cost, needs, gives}. A fact is true, false or a word, and false where `start` does not name
// it.
#pragma once

#include "load/loader.h"
#include "mind/plan/search.h"

typedef struct {
    PlanDomain domain;
    LIST(const char *) action_names;
    LIST(double) costs;
    const uint64_t *start, *goal;
} Puzzle;

// Uses the loader's arena, names and report. False after reporting.
bool puzzle_load(Loader *loader, const Doc *doc, Puzzle *puzzle);
// Valid as long as the puzzle is.
PlanProblem puzzle_problem(Puzzle *puzzle);
