// Stands in for the mesh readers under `make MESH=0`.
#include "import/job.h"
#include "space/mesh/plan_bytes.h"

bool mesh_read(LevelJob *job) {
    return report_error(job->loader->report, job->where,
                        "this menace was built with MESH=0, so it cannot read 3D levels");
}

Level *mesh_level_from_bytes(Span bytes, Error *error) {
    (void)bytes;
    error_set(error, "this menace was built with MESH=0, so it cannot read 3D levels");
    return NULL;
}
