// A world's own copy of the floor, with its obstacles cut out. Each baked polygon is a tile of its
// own: a change cuts again only those that it touches, and joins them to their neighbours.
#pragma once

#include "space/mesh/level.h"

Space *mesh_space_new(const Level *base);
void mesh_space_free(Space *base);
// For obstacles and patches alike.
void mesh_carve(Space *base);
