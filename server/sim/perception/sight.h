// Sight: cones, the line of sight, and how light, smoke, stance and motion weigh on it.
#pragma once

#include "sim/perception/senses_judge.h"

Verdict sight_judge(const Viewpoint *view, const Presence *subject, float strength, Judgement *out);
