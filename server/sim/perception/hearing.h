// Hearing: how far a sound carries through walls or round them, and footsteps as such sounds.
#pragma once

#include "sim/perception/senses_judge.h"

// A sound that would carry `radius_m` in the open.
Verdict hearing_judge_sound(const Self *self, const Sense *sense, const Vec3 *at, float radius_m,
                            Judgement *out);
Verdict hearing_judge_steps(const Viewpoint *view, const Presence *subject, float strength,
                            Judgement *out);
// How far away the loudest steps in the world could be heard.
float hearing_sweep_m(const Self *self, const Sense *sense);
