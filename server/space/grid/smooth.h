// The way that jump point search has just found, pulled tight into a path.
#pragma once

#include "space/grid/job.h"

// Leaves the way's turning points in the search's `turns`.
void smooth_way(const PathJob *job, SpacePath *path);
