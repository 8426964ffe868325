// Where things have happened in a run, in bounded memory and with none left uncounted.
#pragma once

#include "base/doc.h"

// Adds [x, y, z] to a list. Once that is long, places that are near together become one, whose
// fourth number says how many it stands for.
void hot_spots_add(Doc *places, Vec3 at);
// How many an entry stands for; 0 if it is no place.
int hot_spots_read(const Doc *place, Vec3 *at);
