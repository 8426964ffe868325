#include "session/read/inputs.h"
#include "load/load.h"
#include "session/read/old_text.h"

#include <string.h>

static const char FILES_OF_WORLD[] = "SELECT name, data FROM files LEFT JOIN contents ON "
                                     "contents.id = files.content WHERE world = ?";

// Checks the stated sizes before anything is unpacked.
static void check_size(Db *db, uint32_t world) {
    Row *row = db_query(db, FILES_OF_WORLD, "u", world);
    double total = 0;
    for (size_t files = 1; db_next(db, row); files++) {
        total += (double)db_unpacked_size(row, 1);
        if (total > SESSION_MAX_BUNDLE_BYTES || files > BUNDLE_MAX_FILES)
            db_fail(db, "its world has more than %d files or %d MiB", BUNDLE_MAX_FILES,
                    SESSION_MAX_BUNDLE_BYTES >> 20);
    }
}

// A keyframe may name a world that there is not, which has no files and no rate.
static SessionWorld world_numbered(const Session *session, uint32_t number) {
    for (size_t i = 0; i < session->worlds.count; i++)
        if (session->worlds.items[i].number == number)
            return session->worlds.items[i];
    return (SessionWorld){0};
}

Bundle *session_bundle(Session *session, uint32_t world, Error *error) {
    Db *db = session_part_db(session, world_numbered(session, world).part);
    Row *row = db_query(db, "SELECT main FROM worlds WHERE id = ?", "u", world);
    Bundle *bundle = bundle_new(db_next(db, row) ? db_text(row, 0, "") : "");
    bundle_set_text_migration(bundle, old_text_to_utf8);
    Bytes content = {0};
    check_size(db, world);
    row = db_query(db, FILES_OF_WORLD, "u", world);
    while (db_next(db, row) && db_unpack(db, row, 1, &content))
        bundle_add(bundle, db_text(row, 0, ""), bytes_span(&content));
    bytes_free(&content);
    if (!bundle_count(bundle))
        db_fail(db, "the files of world %u are missing", world);
    if (session_finish(session, error))
        return bundle;
    bundle_free(bundle);
    return NULL;
}

static const Defs *compile(Session *session, uint32_t number, Error *error) {
    Bundle *bundle = session_bundle(session, number, error);
    if (!bundle)
        return NULL;
    LoadOptions options = {.rate = world_numbered(session, number).rate};
    Report report = {0};
    const Defs *defs = load_world(bundle, &options, &report);
    for (size_t i = report.count; !defs && i-- > 0;)
        if (!report.notes[i].warning || i == report.count - 1)
            error_set(error, "the world in %s does not load: %s", session->path,
                      report.notes[i].text.message);
    report_free(&report);
    bundle_free(bundle);
    return defs;
}

static const Defs *world_defs(void *source, uint32_t number, Error *error) {
    Session *session = source;
    uint32_t slot = number % SESSION_KEPT_DEFS;
    if (!session->compiled[slot].defs || session->compiled[slot].number != number) {
        const Defs *defs = compile(session, number, error);
        if (!defs)
            return NULL;
        if (session->compiled[slot].defs)
            defs_release(session->compiled[slot].defs);
        session->compiled[slot].number = number;
        session->compiled[slot].defs = defs;
    }
    return defs_retain(session->compiled[slot].defs);
}

static uint32_t keyframe_before(void *source, uint32_t tick) {
    Session *session = source;
    int64_t keyframe = db_run(session_db_at(session, tick),
                              "SELECT max(tick) FROM keyframes WHERE tick <= ?", "u", tick);
    // If that failed, restoring the first keyframe will work or say why not.
    db_finish(session->db, NULL);
    return keyframe > session->first_tick && keyframe <= tick ? (uint32_t)keyframe
                                                              : session->first_tick;
}

World *session_restore(Session *session, uint32_t keyframe, const Defs *defs, int threads,
                       Error *error) {
    Db *db = session_db_at(session, keyframe);
    Bytes snapshot = {0};
    uint32_t number = 0;
    Row *row = db_query(db, "SELECT world, snapshot FROM keyframes WHERE tick = ?", "u", keyframe);
    if (db_next(db, row) && db_unpack(db, row, 1, &snapshot))
        number = db_u32(row, 0);
    else
        db_fail(db, "the keyframe of tick %u is missing", keyframe);
    World *world = NULL;
    Error cause = {"it is of another tick"};
    if (session_finish(session, error) &&
        (defs = defs ? defs_retain(defs) : world_defs(session, number, error))) {
        world = sim_restore(defs, bytes_span(&snapshot), threads, &cause);
        defs_release(defs);
        if (world && sim_tick(world) != keyframe) {
            sim_free(world);
            world = NULL;
        }
        if (!world)
            error_set(error, "the keyframe of tick %u in %s cannot be restored: %s", keyframe,
                      session->path, cause.message);
    }
    bytes_free(&snapshot);
    return world;
}

static World *restore(void *source, uint32_t keyframe, int threads, Error *error) {
    return session_restore(source, keyframe, NULL, threads, error);
}

static bool read_record(void *source, uint32_t tick, Bytes *record, Error *error) {
    Session *session = source;
    Db *db = session_db_at(session, tick);
    Reader *unread = &session->unread;
    if (tick != session->unread_tick || !unread->rest.size || unread->failed) {
        Row *row = db_query(db,
                            "SELECT first_tick, data AS inputs FROM inputs WHERE first_tick <= ?"
                            " ORDER BY first_tick DESC LIMIT 1",
                            "u", tick);
        *unread = (Reader){0};
        if (db_next(db, row) && db_unpack(db, row, 1, &session->inputs)) {
            *unread = (Reader){bytes_span(&session->inputs)};
            for (uint32_t skipped = db_u32(row, 0); skipped < tick && !unread->failed; skipped++)
                reader_text(unread);
        }
    }
    Span span = reader_text(unread);
    session->unread_tick = tick + 1;
    if (unread->failed)
        db_fail(db, "the inputs of tick %u are missing", tick);
    record->size = 0;
    bytes_add(record, span.data, span.size);
    return session_finish(session, error);
}

bool session_hash(Session *session, uint32_t tick, uint64_t *hash) {
    if (tick >= session->hashless_from && tick < session->hashless_until)
        return false;
    Row *row =
        db_query(session_db_at(session, tick),
                 "SELECT tick, hash FROM hashes WHERE tick >= ? ORDER BY tick LIMIT 1", "u", tick);
    bool any = db_next(session->db, row);
    session->hashless_from = tick;
    session->hashless_until = any ? db_u32(row, 0) : 0;
    bool found = any && session->hashless_until == tick;
    if (found)
        *hash = strtoull(db_text(row, 1, ""), NULL, 16);
    return db_finish(session->db, NULL) && found;
}

static bool recorded_hash(void *source, uint32_t tick, uint64_t *hash) {
    return session_hash(source, tick, hash);
}

InputLog session_input_log(Session *session) {
    return (InputLog){session, keyframe_before, restore, read_record, world_defs, recorded_hash};
}
