// Tells a save of an edited level from one of another level.
#pragma once

#include "sim/state/world.h"

// Appends the world's name as a part, and a hash of its level's shape as a number.
void level_mark_write(const World *world, Bytes *out);
// Whether a restored world belongs in its level. `mark` is empty in a save of release 0.1.0.
bool level_mark_fits(const World *world, Span mark, Error *error);
