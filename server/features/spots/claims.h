// Claims on spots. Friends call them out to each other, so an agent knows of those made near it.
#pragma once

#include "features/spots/spots.h"

// Lists its friends' claims in the judgement, and those on cover if the rule has points of that.
void spot_gather_claims(SpotJudgement *judgement);
// Queues whatever brings its claim into line with the point that the rule now holds.
void spot_queue_claim(Beliefs *self, const SpotRule *rule);
// Serial: chooses afresh, and claims the result. point_none() if no point passes.
Vec3 spot_grant(Self *self, const SpotRule *rule);
// Gives up a claim on a point that it is neither at, nor going to, nor asking for.
void spot_review_claim(Self *self);
