// A path by placed links over floor that is all alike. It is A* over the few links that could help,
// with a jump point search for each walk between them that still promises the best way.
#pragma once

#include "space/grid/job.h"

// `path` is the whole way on foot that the job has just found, and is replaced if links beat it.
// False, with nothing changed, if too many links could help.
bool linked_improve(PathJob *job, SpacePath *path);
