// A two-storey level for the mesh tests, and the pieces to build others from.
//
// The ground is 30 by 20 m. A wall at x = 10 has a doorway at y = 9 to 11, and a window with a sill
// at y = 3 to 4.5. A deck at z = 3 covers x = 20 to 30, y = 0 to 10, and a ramp leads up to it from
// (27, 18). A block 1 m high stands at (15, 15), and a tall solid one at (5, 16).
#pragma once

#include "base/list.h"
#include "space/mesh.h"

typedef LIST(Triangle) Triangles;

extern const Box house_door, house_window;

void add_block(Triangles *triangles, Box box);
// Owns nothing but `triangles`, which the caller frees.
MeshPlan house_plan(Triangles *triangles);
Level *house_new(void);
// Bakes and frees the triangles. The plan's walker may be left out, for the usual one.
Level *level_of_triangles(Triangles *triangles, MeshPlan *plan);
