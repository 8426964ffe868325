// Shrinks a tile's floor to where a body's centre can be.
#pragma once

#include <stdbool.h>

struct rcContext;
struct rcHeightfield;
struct rcCompactHeightfield;

enum { RECAST_PERCH_AREA = 1 };

// In place of rcErodeWalkableArea, with `radius` in cells. It leaves narrow tops too, as perches.
bool recast_erode(struct rcContext *context, const struct rcHeightfield *solid,
                  struct rcCompactHeightfield *open, int radius);
