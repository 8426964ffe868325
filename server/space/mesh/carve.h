// A world's own copy of the floor, with its obstacles cut out.
#pragma once

#include "space/mesh/level.h"

Space *mesh_space_new(const Level *base);
void mesh_space_free(Space *base);
void mesh_carve(Space *base);
