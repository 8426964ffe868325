// Where things happened in a soak, drawn over a plan of each storey.
#pragma once

#include "sim/sim.h"

// Adds `storeys` to a report's `floor`, if the level is a 3D one: for each, {name, low, rows,
// walls}.
void heat_map_add_storeys(Doc *floor, const Defs *defs);
// SVG for one of the floor's `storeys`, or for the floor itself, in its cells.
void heat_map_write_plan(Bytes *out, const Doc *floor, const Doc *storey);
// Maps the points that each run lists under `key`, with a key to the colours.
void heat_map_write(Bytes *out, const Doc *report, const char *key, const char *title);
