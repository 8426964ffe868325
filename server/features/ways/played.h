// Which of a level's islands is played in, for those that are spawned with no place given.
#pragma once

#include "load/section.h"

// The player's start decides, or else where most is marked. With nothing marked, the level's own
// choice stands, which goes by size and by what is enclosed.
void played_choose(WorldLoad *load);
