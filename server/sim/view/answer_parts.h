// What the files that make the short answer share.
#pragma once

#include "mind/gist.h"
#include "sim/state/world.h"

// "file:line", or NULL.
const char *answer_rule(Arena *arena, Where where);
// "'take cover' has no plan: ..."
const char *answer_gist(Arena *arena, const Gist *gist);
// What its body is doing, and what it knows.
void answer_present(Self *self, Doc *answer);
void answer_death(Self *self, const Doc *decision, Doc *answer);
