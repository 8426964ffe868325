// A baked floor to bytes and back.
#pragma once

#include "space/mesh/floor.h"

// `key` is the plan's hash. Reading refuses polygons outside `bounds`, or wider than
// `widest_m`, and leaves what it has added for floor_free.
void floor_write(const Floor *floor, const bool *kept_islands, uint64_t key, Bytes *out);
bool floor_read(Floor *floor, Span bytes, uint64_t key, Box bounds, float widest_m);
