// A kind's `costs`, and the zones, surfaces, things and light that they name.
#pragma once

#include "features/ways/ways.h"
#include "load/section.h"

void cost_keys_world(WorldLoad *load, WaysDefs *ways);
void cost_keys_declare(WorldLoad *load, Kind *kind, const Doc *doc);
