// A kind's `jobs`.
#pragma once

#include "features/director/director.h"
#include "load/section.h"

extern const Key job_keys[];

JobRules director_load_jobs(WorldLoad *load, const Kind *kind, const Doc *jobs);
