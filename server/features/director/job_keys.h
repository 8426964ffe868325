// A kind's `jobs`.
#pragma once

#include "features/director/director.h"
#include "load/section.h"

extern const Key job_keys[];

// Fills in the cast's jobs and tasks. Its Role must be in the kind's layout.
void director_load_jobs(WorldLoad *load, Kind *kind, const Doc *jobs, CastDef *cast);
