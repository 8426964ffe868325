#include "soak/start.h"

#include "features/expect/scenario.h"
#include "session/rerun/resume.h"

World *start_world(const Defs *defs, const Bundle *bundle, uint64_t seed, int threads,
                   Error *error) {
    const Doc *start = scenario_of(defs)->start;
    if (!start)
        return sim_new(defs, seed, threads, error);
    Arena arena = {0};
    const BundleFile *written_in = bundle_find(bundle, start->where.file);
    const char *path = bundle_resolve(&arena, written_in ? written_in->path : NULL, start->text);
    Resumed resumed;
    bool went_on;
    Error cause;
    if (!resume_session(path, -1, threads, &resumed, &cause) ||
        !sim_retune(resumed.world, defs, &went_on, &cause)) {
        error_at(error, start->where, "%s", cause.message);
        sim_free(resumed.world);
        resumed.world = NULL;
    }
    bundle_free(resumed.bundle);
    arena_free(&arena);
    return resumed.world;
}
