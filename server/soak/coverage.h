// Behaviour coverage: which states, transitions, tree nodes, goals and actions have run. It watches
// from outside, so a world pays nothing for it unless it is watched, and runs the same either way.
//
// A node counts once it has been ticked, and a goal once it has had a plan. An action counts once
// it has been a plan's current step or, if it takes no time, once it has been in a plan.
#pragma once

#include "sim/sim.h"

typedef struct Coverage Coverage;

Coverage *coverage_new(const Defs *defs);
void coverage_free(Coverage *coverage);
// After every step of a world that has those definitions, with that step's events.
void coverage_observe(Coverage *coverage, World *world, const Doc *events);
// A list of {kind, sort, name, file, line, ran}, for the kinds that have appeared. `sort` is state,
// transition, node, goal or action.
Doc *coverage_doc(const Coverage *coverage, Arena *arena);
// In how many runs an item of such a list ran.
double coverage_runs(const Doc *item);
// Adds one such list to another: whatever ran in either has run, in so many `runs`.
void coverage_merge(Doc *into, const Doc *other);
