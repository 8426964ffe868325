// A mesh level as a pack holds it: its plan and its bake. Every field of a MeshPlan must be here.
#pragma once

#include "space/mesh.h"

// Appends them.
void mesh_level_to_bytes(const MeshPlan *plan, Span baked, Bytes *out);
// The bytes need not be trusted. It leaves `error` alone if they are merely damaged.
Level *mesh_level_from_bytes(Span bytes, Error *error);
