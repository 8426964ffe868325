// Just enough of OBJ for the shared meshes, so that checks do not lean on the reader.
#pragma once

#include "base/list.h"
#include "space/mesh.h"

typedef LIST(Triangle) Triangles;

Triangles read_obj(const char *path);
