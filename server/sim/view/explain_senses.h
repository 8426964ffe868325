// The parts of `why` that word perception. Each adds lines to the agent's trace.
#pragma once

#include "sim/state/world.h"

void explain_memory(Self *self);
// Also adds {id, name, noticed, level, senses: [...]} to `out`.
void explain_subject(Self *self, const Presence *subject, Doc *out);
