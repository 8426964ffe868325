// A kind's brains, one for each of BRAIN_SORTS that its file has.
#pragma once

#include "load/world/parts.h"

// Whether a kind's keys name any sort of brain.
bool kind_names_brain(const Doc *doc);
void kind_load_brains(WorldLoad *load, Kind *kind, const Doc *doc);
