#include "session/rerun/verify.h"

#include "session/read/inputs.h"
#include "session/read/lookup.h"
#include "session/read/playback.h"
#include "session/rerun/compare.h"
#include "session/rerun/rerun.h"

typedef struct {
    Session *session;
    Playback *playback;
    Rerun rerun;
    Arena scratch;
    Bytes blob;
    Reader agent_hashes;
    uint32_t agreed_tick; // of the last hash that was the same
    // The first difference. One that only a hash shows has no agent until a keyframe names it.
    const char *difference;
    uint32_t tick, agent;
    Arena *arena;
} Verify;

static void note_difference(Verify *verify, uint32_t agent, const char *text) {
    if (!verify->agent)
        verify->agent = agent;
    if (verify->difference)
        return;
    verify->difference = arena_text(verify->arena, text);
    verify->tick = sim_tick(verify->rerun.world);
}

static void compare_scenes(Verify *verify, const Scene *recorded, const Scene *now) {
    for (uint32_t i = 0; !verify->agent && (i < recorded->count || i < now->count); i++) {
        uint64_t old_id = i < recorded->count ? recorded->agents[i].id : UINT64_MAX;
        uint64_t new_id = i < now->count ? now->agents[i].id : UINT64_MAX;
        const char *text =
            old_id < new_id ? "it was there, and now is not"
            : old_id > new_id
                ? "it was not there, and now is"
                : compare_agents(&verify->scratch, &recorded->agents[i], &now->agents[i]);
        if (text)
            note_difference(verify, (uint32_t)(old_id < new_id ? old_id : new_id), text);
    }
}

static void compare_agent_hash(void *context, uint32_t id, uint64_t hash) {
    Verify *verify = context;
    uint64_t recorded_id = reader_varint(&verify->agent_hashes);
    if (reader_varint(&verify->agent_hashes) != (uint32_t)hash || recorded_id != id)
        note_difference(verify, id, "its inner state differs");
}

// A snapshot is unpacked only for its checksum: `why` and resuming will depend on it.
static bool compare_hashes(Verify *verify, uint32_t tick, Error *error) {
    uint64_t hash;
    if (!session_hash(verify->session, tick, &hash))
        return true;
    if (hash == sim_hash(verify->rerun.world))
        verify->agreed_tick = tick;
    else
        note_difference(verify, 0,
                        arena_printf(&verify->scratch,
                                     "the world's hash differs, and was last the same at tick %u",
                                     verify->agreed_tick));
    Db *db = session_db_at(verify->session, tick);
    Row *row =
        db_query(db, "SELECT snapshot, agent_hashes FROM keyframes WHERE tick = ?", "u", tick);
    if (db_next(db, row) && db_unpack(db, row, 0, &verify->blob) &&
        db_unpack(db, row, 1, &verify->blob)) {
        verify->agent_hashes = (Reader){bytes_span(&verify->blob)};
        sim_hash_agents(verify->rerun.world, compare_agent_hash, verify);
    }
    return session_finish(verify->session, error);
}

static bool compare_tick(Verify *verify, uint32_t tick, Error *error) {
    const Scene *recorded = playback_seek(verify->playback, tick, error);
    if (!recorded)
        return false;
    arena_reset(&verify->scratch);
    compare_scenes(verify, recorded, sim_scene(verify->rerun.world));
    return compare_hashes(verify, tick, error);
}

// The tables that playing does not read.
static bool check_tables(Session *session, Error *error) {
    for (size_t i = 0; i < session->parts.count; i++) {
        Db *db = session_part_db(session, i);
        Row *row = db_query(db, "PRAGMA quick_check(1)", "");
        if (db_next(db, row) && sqlite3_stricmp(db_text(row, 0, ""), "ok") != 0)
            db_fail(db, "its tables fail SQLite's own check");
    }
    return session_finish(session, error);
}

static bool run(Verify *verify, LoadProgress progress, Doc *result, Error *error) {
    const Session *session = verify->session;
    uint32_t tick = verify->agreed_tick = session->first_tick;
    bool sound = compare_tick(verify, tick, error);
    while (sound && tick < session->last_tick && !verify->agent) {
        sound = rerun_step(&verify->rerun, error) && compare_tick(verify, tick + 1, error);
        tick += sound;
        if (progress.report && tick % 64 == 0)
            progress.report(progress.context, "verifying",
                            (float)(tick - session->first_tick) /
                                (float)(session->last_tick - session->first_tick + 1));
    }
    if (progress.report)
        progress.report(progress.context, "verifying", 1);
    doc_add_int(result, "ticks", tick - session->first_tick);
    doc_add_int(result, "last_tick", tick);
    if (sound)
        doc_add_printf(result, "hash", "%016llx",
                       (unsigned long long)sim_hash(verify->rerun.world));
    else
        doc_add_nil(result, "hash");
    return sound && (verify->difference || check_tables(verify->session, error));
}

bool verify_session(Session *session, int threads, LoadProgress progress, Doc *result,
                    Error *error) {
    Error cause;
    if (!session_is_our_revision(session, &cause))
        return error_set(error, "%s, so its inputs would lead elsewhere; it can still be played",
                         cause.message);
    Verify verify = {.session = session,
                     .playback = playback_new(session),
                     .rerun = {.log = session_input_log(session), .threads = threads},
                     .arena = result->arena};
    verify.rerun.log.hash = NULL; // a hash that differs is a finding here, not a failure
    bool sound = rerun_reach(&verify.rerun, session->first_tick, error);
    if (sound) {
        sound = run(&verify, progress, result, error);
        doc_add_bool(result, "same", sound && !verify.difference);
    }
    if (verify.difference) {
        doc_add_int(result, "first_tick", verify.tick);
        lookup_add_agent(session, verify.agent, result);
        doc_add_text(result, "difference", verify.difference);
    }
    playback_free(verify.playback);
    rerun_free(&verify.rerun);
    arena_free(&verify.scratch);
    bytes_free(&verify.blob);
    return sound;
}
