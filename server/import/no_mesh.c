// Stands in for the mesh reader under `make MESH=0`.
#include "import/job.h"

bool mesh_read(LevelJob *job) {
    return report_error(job->loader->report, job->where,
                        "this menace was built with MESH=0, so it cannot read 3D levels");
}
