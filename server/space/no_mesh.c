// Stands in for space/mesh/ under `make MESH=0`.
#include "space/mesh/plan_bytes.h"

Level *mesh_level_from_bytes(Span bytes, Error *error) {
    (void)bytes;
    error_set(error, "this menace was built with MESH=0, so it cannot read 3D levels");
    return NULL;
}
