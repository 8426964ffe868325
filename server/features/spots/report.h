// A finished judgement, for people.
#pragma once

#include "features/spots/judge.h"

// Adds it, with every point, to the `spots` of what `inspect` gives; or, with no `out`, explains it
// in the mind's trace.
void spot_report(SpotJudgement *judgement, Doc *out);
