// Making a judgement's points, from the sources of its rule.
#pragma once

#include "features/spots/judge.h"

// Also finds the question's held point among them, or adds it if one is close by.
void spot_make_points(SpotJudgement *judgement);
