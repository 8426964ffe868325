// The action `attack`: a wind-up with a lunge, a blow, and a recovery.
#pragma once

#include "sim/action/action.h"

Status attack_start(Self *self, const Value *args);
Status attack_step(Self *self, const Value *args);
void attack_end(Self *self, const Value *args);
