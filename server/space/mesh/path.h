// Paths on a mesh: its side of space_path.
#pragma once

#include "space/mesh/level.h"

SpaceSearch *mesh_search_new(const Space *space);
void mesh_search_free(SpaceSearch *base);
void mesh_path(const Space *base, SpaceSearch *scratch, const SpaceRoute *route, SpacePath *path);
