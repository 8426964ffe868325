// Scored rules that choose among remembered subjects, and stay with their choice.
#pragma once

#include "sim/state/world.h"

// Runs the kind's target rules.
void targets_choose(Self *self);
// On load: works out which kinds each of those rules can choose, and the kind's `ranks`.
void targets_finish(Defs *defs, Kind *kind);
