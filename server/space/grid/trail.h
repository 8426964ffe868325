// The cells that a weighted search has found, into a path's corners.
#pragma once

#include "space/grid/job.h"

// `last` is the node that the path ends in. `path` must have no corners, and end at its start.
void trail_smooth(PathJob *job, uint32_t last, SpacePath *path);
