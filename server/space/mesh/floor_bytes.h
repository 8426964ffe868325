// A bake as bytes, for the cache, sessions and packs. It is a varint key, which is the plan's hash;
// for each size of body its floor and its hops; and a varint hash of all that. Points are three
// little-endian floats.
#pragma once

#include "space/mesh/floor.h"

// For each polygon a varint of twice its corners, plus 1 for a perch; a varint count of surface
// triangles; and all their points. Then a zero. Reading refuses polygons outside `bounds`, or wider
// than `widest_m`, and leaves what it has added for floor_free.
void floor_write(const Floor *floor, const bool *kept_islands, Bytes *out);
bool floor_read(Floor *floor, Reader *reader, Box bounds, float widest_m);

// A varint type, one of the gap in millimetres, and the two ends. A zero follows the last, for
// which reading returns false.
void hop_write(const Hop *hop, Bytes *out);
bool hop_read(Hop *hop, Reader *reader, Box bounds);
