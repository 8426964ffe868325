#include "session/rerun/resume.h"

#include "session/read/inputs.h"
#include "session/read/session.h"
#include "session/rerun/rerun.h"

#include <stdio.h>

// Where the inputs cannot be run again, a keyframe still carries the state over by name.
static World *bring_back(Session *session, uint32_t tick, int threads, Error *warning,
                         Error *error) {
    Rerun rerun = {.log = session_input_log(session), .threads = threads};
    World *world = NULL;
    Error cause;
    if (session_is_our_revision(session, &cause) && rerun_reach(&rerun, tick, &cause)) {
        world = rerun.world;
        rerun.world = NULL;
    } else {
        uint32_t keyframe = rerun.log.keyframe_before(session, tick);
        world = session_restore(session, keyframe, NULL, threads, error);
        error_set(warning, "%s; going on from the keyframe of tick %u", cause.message, keyframe);
    }
    rerun_free(&rerun);
    return world;
}

static void read_keys(Session *session, Resumed *resumed) {
    Db *db = session_db_at(session, sim_tick(resumed->world));
    Row *row = db_query(db,
                        "SELECT * FROM (SELECT client, role, digest FROM keys ORDER BY client DESC"
                        " LIMIT ?) ORDER BY client",
                        "u", (uint32_t)CLIENT_KEYS_KEPT);
    while (db_next(db, row) && db_u32(row, 0) <= INT32_MAX) {
        ClientKey key = {db_u32(row, 0), db_u32(row, 1)};
        snprintf(key.digest, sizeof key.digest, "%s", db_text(row, 2, ""));
        LIST_PUSH(resumed->keys, key);
        resumed->last_client =
            key.client > resumed->last_client ? key.client : resumed->last_client;
    }
    db_finish(db, NULL); // a session of release 0.1.0 has no such table
}

static bool resume_open(Session *session, int64_t tick, int threads, Resumed *resumed,
                        Error *error) {
    if (!session_has_tick(session, tick, error))
        return false;
    World *world = bring_back(session, (uint32_t)tick, threads, &resumed->warning, error);
    if (!world)
        return false;
    resumed->bundle =
        session_bundle(session, session_world_at(session, sim_tick(world))->number, error);
    if (!resumed->bundle) {
        sim_free(world);
        return false;
    }
    resumed->world = world;
    resumed->seed = session->seed;
    resumed->last_client = session->last_client;
    read_keys(session, resumed);
    snprintf(resumed->origin, sizeof resumed->origin, "resumed from %.200s at tick %u",
             session->path, sim_tick(world));
    return true;
}

bool resume_session(const char *path, int64_t tick, int threads, Resumed *resumed, Error *error) {
    *resumed = (Resumed){0};
    Session *session = session_open(path, error);
    bool fine = session &&
                resume_open(session, tick < 0 ? session->last_tick : tick, threads, resumed, error);
    session_close(session);
    return fine;
}
