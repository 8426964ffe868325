// What `level` and `check` say of a 3D level's floor that cannot be walked to.
#pragma once

#include "sim/sim.h"
#include "space/space.h"

// Adds the list `cut_off` to a map. With a world, each entry says which of the kinds that it starts
// with can get there by links, and floor that all of them can is left out.
void cut_off_add(Doc *out, const Level *level, const World *world);
void cut_off_print(const Doc *out);
