// A grid's cells that are marked as road, water and so on, into the boxes of a world's `surfaces`.
#pragma once

#include "import/job.h"

// The number to put in a Cells' `surface` for this name. It is 0 for NULL, and for a name that no
// kind has a cost for: games mark surfaces for their own ends too.
uint8_t surfaces_number(LevelJob *job, const char *name);
// Adds them to the markup, and leaves every cell's number 0.
void surfaces_add(LevelJob *job, const Cells *cells);
