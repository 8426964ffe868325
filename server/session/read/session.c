#include "session/read/session.h"

#include "base/doc_pack.h"
#include "session/format/part_names.h"
#include "sim/sim.h"

#include <inttypes.h>

bool session_finish(Session *session, Error *error) {
    Error cause;
    return db_finish(session->db, &cause) ||
           error_set(error, "%s is damaged: %s", session->parts.items[session->part].path,
                     cause.message);
}

static void use_part(Session *session, size_t index, Db *db) {
    db_close(session->db);
    session->db = db;
    session->part = index;
}

Db *session_part_db(Session *session, size_t index) {
    if (index == session->part || session->db->failed)
        return session->db;
    Error cause;
    Db *db = session_file_open(session->parts.items[index].path, &cause);
    if (db)
        use_part(session, index, db);
    else
        db_fail(session->db, "%s", cause.message);
    return session->db;
}

Db *session_db_at(Session *session, uint32_t tick) {
    size_t index = session->part;
    while (index && session->parts.items[index].first_tick > tick)
        index--;
    while (index + 1 < session->parts.count && session->parts.items[index].last_tick < tick)
        index++;
    return session_part_db(session, index);
}

static SessionPart *last_part(const Session *session) {
    return &session->parts.items[session->parts.count - 1];
}

static bool add_next_part(Session *session) {
    Arena arena = {0};
    const char *path = part_name_after(&arena, last_part(session)->path);
    Db *db = session_file_open(path, NULL);
    SessionPart next = {0};
    bool follows = db && session_part_read(&next, db, path, NULL) &&
                   session_part_follows(&next, last_part(session));
    arena_free(&arena);
    if (!follows) {
        session_part_free(&next);
        db_close(db);
        return false;
    }
    LIST_PUSH(session->parts, next);
    use_part(session, session->parts.count - 1, db);
    return true;
}

static void sum_up_parts(Session *session) {
    const SessionPart *first = session->parts.items, *last = last_part(session);
    session->created = first->created;
    session->origin = first->origin;
    session->seed = first->seed;
    session->revision = first->revision;
    session->first_tick = first->first_tick;
    session->ended = last->ended;
    session->last_tick = last->last_tick;
    session->last_client = last->last_client;
    session->worlds.count = 0;
    for (size_t i = 0; i < session->parts.count; i++) {
        for (size_t j = 0; j < first[i].worlds.count; j++) {
            SessionWorld world = first[i].worlds.items[j];
            world.part = i;
            // A part repeats the world that it goes on in.
            if (!i || world.number > session->worlds.items[session->worlds.count - 1].number)
                LIST_PUSH(session->worlds, world);
        }
    }
}

bool session_refresh(Session *session, Error *error) {
    SessionPart *last = last_part(session);
    if (!session_part_read(last, session_part_db(session, session->parts.count - 1), last->path,
                           error))
        return false;
    while (session->on_disk && add_next_part(session))
        continue;
    sum_up_parts(session);
    return true;
}

static Session *session_new(Db *db, const char *path, bool on_disk, Error *error) {
    Session *session = memory_new(1, sizeof *session);
    session->db = db;
    session->path = arena_text(&session->arena, path);
    session->on_disk = on_disk;
    LIST_PUSH(session->parts, (SessionPart){.path = session->path});
    if (session_refresh(session, error))
        return session;
    session_close(session);
    return NULL;
}

Session *session_adopt(Db *db, const char *name, Error *error) {
    return session_new(db, name, false, error);
}

Session *session_open(const char *path, Error *error) {
    Db *db = session_file_open(path, error);
    return db ? session_new(db, path, true, error) : NULL;
}

void session_close(Session *session) {
    if (!session)
        return;
    for (int i = 0; i < SESSION_KEPT_DEFS; i++)
        if (session->compiled[i].defs)
            defs_release(session->compiled[i].defs);
    db_close(session->db);
    for (size_t i = 0; i < session->parts.count; i++)
        session_part_free(&session->parts.items[i]);
    LIST_FREE(session->parts);
    LIST_FREE(session->worlds);
    bytes_free(&session->inputs);
    arena_free(&session->arena);
    free(session);
}

bool session_has_tick(const Session *session, int64_t tick, Error *error) {
    return (tick >= session->first_tick && tick <= session->last_tick) ||
           error_set(error, "there is no tick %" PRId64 " in %s, which runs from tick %u to %u",
                     tick, session->path, session->first_tick, session->last_tick);
}

bool session_is_our_revision(const Session *session, Error *error) {
    return session->revision == SIM_REVISION ||
           error_set(error,
                     "%s was recorded by simulation revision %u, and this release has revision %d",
                     session->path, session->revision, SIM_REVISION);
}

const SessionWorld *session_world_at(const Session *session, uint32_t tick) {
    size_t i = session->worlds.count - 1;
    while (i && session->worlds.items[i].tick > tick)
        i--;
    return &session->worlds.items[i];
}

double session_seconds(const Session *session, uint32_t tick) {
    double seconds = 0;
    for (const SessionWorld *world = session_world_at(session, tick); tick > session->first_tick;
         world--) {
        bool first = world == session->worlds.items || world->tick <= session->first_tick;
        uint32_t start = first ? session->first_tick : world->tick - 1;
        seconds += (double)(tick - start) / world->rate;
        tick = start;
    }
    return seconds;
}

const Doc *session_describe(Session *session, uint32_t tick, Arena *arena, Error *error) {
    const SessionWorld *world = session_world_at(session, tick);
    Db *db = session_part_db(session, world->part);
    Bytes packed = {0};
    const Doc *description = NULL;
    Row *row = db_query(db, "SELECT description FROM worlds WHERE id = ?", "u", world->number);
    if (db_next(db, row) && db_unpack(db, row, 0, &packed))
        description = doc_unpack_to_pass_on(arena, bytes_span(&packed), NULL);
    if (!doc_is(description, DOC_MAP))
        db_fail(db, "its world's description cannot be read");
    bytes_free(&packed);
    return session_finish(session, error) ? description : NULL;
}
