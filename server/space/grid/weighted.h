// A* over single cells, with prices and links. Jump point search can heed neither, and is far
// quicker, so this is run only where they may matter.
#pragma once

#include "space/grid/job.h"

// The job's start must have been found. It adds its work to the search's `jps`.
void weighted_path(PathJob *job, SpacePath *path);
void weighted_free(Weighted *weighted);
