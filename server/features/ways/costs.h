// Marked floor as it is now, and each agent's prices for it.
#pragma once

#include "features/ways/ways.h"
#include "sim/tick/inputs.h"

// Hands the space its patches, if lamps or things that mark the floor have changed.
void costs_lay(World *world);
// The index of a name among the world's marks, or -1.
int costs_mark(const Defs *defs, const char *name);
// A number within range, or `forbidden`. False for anything else.
bool costs_read_price(const Doc *doc, float *price);

Status costs_set(Self *self, const Value *args);
Status costs_forbid(Self *self, const Value *args);
float costs_price(const Beliefs *self, Name name);
SimResult costs_check(const Request *request);
void costs_apply(const Request *request, Self *unused);
void costs_inspect(Self *self, Doc *out);
