// A kind's `machines`, `tree` and `planner` keys, after inheritance, into brains. Each adds its
// state to the scope's layout, and returns false after reporting.
#pragma once

#include "load/keys.h"
#include "mind/brain.h"
#include "mind/scope.h"

// The keys of one machine, of a `tree` given as a map, and of `planner`.
extern const Key machine_keys[], tree_keys[], planner_keys[];

#define BRAIN_SORT_LOADER(name) bool name##_load(Loader *, Scope *, const Doc *, Brain *out);
BRAIN_SORTS(BRAIN_SORT_LOADER)
#undef BRAIN_SORT_LOADER
