// One point's tests and terms, within a judgement that is under way.
#pragma once

#include "features/spots/islands.h"
#include "features/spots/judge.h"

// 0 or 1 for a test, and otherwise what it adds to the score.
float spot_run_check(SpotJudgement *judgement, const SpotPoint *point, const SpotCheck *check);
// All that takes no effort. A point that is left unjudged has the most that it could score.
SpotFate spot_screen(SpotJudgement *judgement, SpotPoint *point, KnownIslands *islands);
// Runs the checks from `first` up to `end`, unless the point fails or falls below `to_beat`.
SpotFate spot_run_checks(SpotJudgement *judgement, SpotPoint *point, uint32_t first, uint32_t end,
                         float to_beat);
