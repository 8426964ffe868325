#include "session/read/session.h"

#include "base/doc_pack.h"
#include "base/text.h"
#include "platform/file.h"
#include "session/format/version.h"
#include "session/format/views.h"

#include <inttypes.h>
#include <string.h>

enum { BUSY_MS = 2000, MAX_RATE = 10000, MAX_LISTED = 8 };

bool session_finish(Session *session, Error *error) {
    Error cause;
    return db_finish(session->db, &cause) ||
           error_set(error, "%s is damaged: %s", session->path, cause.message);
}

static const char *keep_text(Session *session, Row *row, int column, const char *fallback) {
    const char *text = db_text(row, column, NULL);
    return text ? arena_printf(&session->arena, "%.1024s", text) : fallback;
}

static void read_worlds(Session *session) {
    Db *db = session->db;
    session->worlds.count = 0;
    Row *row = db_query(db, "SELECT id, tick, rate, method, name FROM worlds ORDER BY id", "");
    for (uint32_t tick = 0; db_next(db, row); tick = db_u32(row, 1)) {
        uint32_t rate = db_u32(row, 2);
        if (!rate || rate > MAX_RATE || db_u32(row, 1) < tick) {
            db_fail(db, "its list of worlds makes no sense");
            return;
        }
        if (session->worlds.count == SESSION_MAX_WORLDS) {
            db_fail(db, "it has %d reloads or more", SESSION_MAX_WORLDS);
            return;
        }
        SessionWorld world = {db_u32(row, 0), db_u32(row, 1), (int)rate,
                              keep_text(session, row, 3, ""), keep_text(session, row, 4, "")};
        LIST_PUSH(session->worlds, world);
    }
    if (!session->worlds.count)
        db_fail(db, "it has no world");
}

bool session_refresh(Session *session, Error *error) {
    Db *db = session->db;
    Session old = *session;
    session->arena = (Arena){0};
    session->worlds.items = NULL;
    session->worlds.count = session->worlds.capacity = 0;
    session->path = arena_text(&session->arena, old.path);
    Row *row = db_query(db,
                        "SELECT created, origin, ended, seed, revision, first_tick, last_tick,"
                        " last_client FROM session",
                        "");
    if (db_next(db, row)) {
        session->created = keep_text(session, row, 0, "");
        session->origin = keep_text(session, row, 1, "");
        session->ended = keep_text(session, row, 2, NULL);
        session->seed = strtoull(db_text(row, 3, "0"), NULL, 10);
        session->revision = db_u32(row, 4);
        session->first_tick = db_u32(row, 5);
        session->last_tick = db_u32(row, 6);
        session->last_client = db_u32(row, 7);
        if (session->last_tick < session->first_tick || session->last_tick >= FORMAT_MAX_TICK ||
            session->last_client > INT32_MAX)
            db_fail(db, "its header makes no sense");
    } else {
        db_fail(db, "it has no header");
    }
    read_worlds(session);
    bool fine = session_finish(session, error);
    // A failure leaves the session as it was.
    Session unused = fine ? old : *session;
    if (!fine)
        *session = old;
    arena_free(&unused.arena);
    LIST_FREE(unused.worlds);
    return fine;
}

Session *session_adopt(Db *db, const char *name, Error *error) {
    Session *session = memory_new(1, sizeof *session);
    session->db = db;
    session->path = name;
    if (session_refresh(session, error))
        return session;
    session_close(session);
    return NULL;
}

// A file can carry code, as views, triggers, virtual tables and computed columns. None may run.
static Db *open_guarded(const char *path, const char *options) {
    Db *db = db_open(path, options);
    if (db->failed)
        return db;
    static const int off[] = {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER,
                              SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_DQS_DML};
    for (size_t i = 0; i < COUNT_OF(off); i++)
        sqlite3_db_config(db->sqlite, off[i], 0, NULL);
    sqlite3_db_config(db->sqlite, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_drop_modules(db->sqlite, NULL);
    sqlite3_busy_timeout(db->sqlite, BUSY_MS);
    db_script(db, "PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0; PRAGMA cache_size = -8192;"
                  "SELECT count(*) FROM sqlite_master");
    return db;
}

static void check_tables(Db *db, const char *const *tables, bool needed) {
    Arena arena = {0};
    for (; *tables; tables++) {
        Row *row = db_query(db, arena_printf(&arena, "PRAGMA table_xinfo(%s)", *tables), "");
        int columns = 0;
        for (; db_next(db, row); columns++)
            if (sqlite3_column_int(row, 6))
                db_fail(db, "its table '%s' has a computed column", *tables);
        if (!columns && needed)
            db_fail(db, "it has no table '%s'", *tables);
    }
    db_forget_statements(db);
    arena_free(&arena);
}

// In format 1, `events` and `decisions` are tables. Since then they are views, which our own copies
// hide.
static void check_all_tables(Db *db, int64_t version) {
    static const char *const always[] = {"session",  "worlds", "frames",    "agents",
                                         "director", "marks",  "files",     "contents",
                                         "inputs",   "hashes", "keyframes", NULL};
    static const char *const first[] = {"events", "decisions", NULL}, *const keys[] = {"keys",
                                                                                       NULL};
    static const char *const later[] = {"event_shapes",    "event_ticks",   "event_rows",
                                        "decision_shapes", "decision_rows", NULL};
    check_tables(db, always, true);
    check_tables(db, keys, version > 1);
    check_tables(db, version > 1 ? later : first, true);
    if (version > 1)
        db_script(db, "PRAGMA temp_store = MEMORY; CREATE TEMP " EVENTS_VIEW
                      "CREATE TEMP " DECISIONS_VIEW);
}

static bool check_kind(Db *db, const char *path, Error *error) {
    int code = db->failed ? sqlite3_errcode(db->sqlite) : SQLITE_OK;
    int64_t id = db_run(db, "PRAGMA application_id", "");
    int64_t version = db_run(db, "PRAGMA user_version", "");
    if (code == SQLITE_NOTADB || (!db->failed && id != FORMAT_APPLICATION_ID))
        return error_set(error, "%s is not a Menace session", path);
    if (version > FORMAT_VERSION)
        return error_set(error,
                         "%s was made by a newer Menace: its format is version %" PRId64
                         ", and this release reads up to %d",
                         path, version, FORMAT_VERSION);
    check_all_tables(db, version);
    Error cause;
    return db_finish(db, &cause) ||
           error_set(error,
                     code == SQLITE_OK || code == SQLITE_CORRUPT ? "%s is damaged or cut short: %s"
                                                                 : "cannot read %s: %s",
                     path, cause.message);
}

Session *session_open(const char *path, Error *error) {
    FileType type = file_type(path);
    if (type != FILE_REGULAR) {
        error_set(error, "cannot read %s: %s", path,
                  type == FILE_MISSING ? "there is no such file" : "it is not a session file");
        return NULL;
    }
    Db *db = open_guarded(path, "mode=ro");
    int code = db->failed ? sqlite3_errcode(db->sqlite) : SQLITE_OK;
    // A file that was never closed is still in WAL mode, which wants to write beside it.
    if (code == SQLITE_CANTOPEN || code == SQLITE_READONLY) {
        db_close(db);
        db = open_guarded(path, "mode=ro&immutable=1");
    }
    if (check_kind(db, path, error))
        return session_adopt(db, path, error);
    db_close(db);
    return NULL;
}

void session_close(Session *session) {
    if (!session)
        return;
    for (int i = 0; i < SESSION_KEPT_DEFS; i++)
        if (session->compiled[i].defs)
            defs_release(session->compiled[i].defs);
    db_close(session->db);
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
    Db *db = session->db;
    Bytes packed = {0};
    const Doc *description = NULL;
    Row *row = db_query(db, "SELECT description FROM worlds WHERE id = ?", "u",
                        session_world_at(session, tick)->number);
    if (db_next(db, row) && db_unpack(db, row, 0, &packed))
        description = doc_unpack(arena, bytes_span(&packed), NULL);
    if (!doc_is(description, DOC_MAP))
        db_fail(db, "its world's description cannot be read");
    bytes_free(&packed);
    return session_finish(session, error) ? description : NULL;
}

// "12" and "wolf 12" are both an id, as the commands print them.
static uint32_t id_in(const Doc *who) {
    if (!doc_is(who, DOC_TEXT))
        return (uint32_t)fmin(fmax(doc_number(who, 0), 0), UINT32_MAX);
    const char *digits = strrchr(who->text, ' ') ? strrchr(who->text, ' ') + 1 : who->text;
    unsigned long long id = digits[strspn(digits, "0123456789")] ? 0 : strtoull(digits, NULL, 10);
    return id > UINT32_MAX ? 0 : (uint32_t)id;
}

// The one agent of a kind; if there are more or none, says which or what was meant.
static uint32_t find_by_kind(Db *db, const char *text, uint32_t tick, Error *error) {
    Arena arena = {0};
    Spelling spelling = {.typed = text};
    const char *members = "";
    uint32_t count = 0, id = 0;
    Row *row = db_query(db,
                        "SELECT id, name, kind FROM agents"
                        " WHERE first_tick <= ?1 AND ifnull(last_tick, ?1) >= ?1",
                        "u", tick);
    while (db_next(db, row)) {
        const char *name = db_text(row, 1, NULL), *kind = db_text(row, 2, "");
        if (name)
            spelling_offer(&spelling, arena_text(&arena, name));
        spelling_offer(&spelling, arena_text(&arena, kind));
        if (!text_same(kind, text) || ++count > MAX_LISTED)
            continue;
        id = db_u32(row, 0);
        members = arena_printf(&arena, "%s%s%s", members, count > 1 ? ", " : "",
                               name ? name : arena_printf(&arena, "%u", id));
    }
    if (count > 1)
        error_set(error, "%u agents are of kind '%s' at tick %u; give one's name or id: %s%s",
                  count, text, tick, members, count > MAX_LISTED ? "..." : "");
    else if (!count)
        error_set(error, "there is no agent '%s' in this session%s", text,
                  spelling_hint(&spelling));
    arena_free(&arena);
    return count == 1 ? id : 0;
}

uint32_t session_find_agent(Session *session, const Doc *who, uint32_t tick, Error *error) {
    Db *db = session->db;
    const char *text = doc_is(who, DOC_TEXT) ? who->text : NULL;
    // A name may have passed from one agent to another.
    int64_t id = db_run(db,
                        "SELECT id FROM agents WHERE name = ?1 COLLATE NOCASE ORDER BY"
                        " first_tick <= ?2 AND ifnull(last_tick, ?2) >= ?2 DESC, name = ?1 DESC,"
                        " abs(first_tick - ?2)",
                        "tu", text, tick);
    if (!id)
        id = db_run(db, "SELECT id FROM agents WHERE id = ?", "u", id_in(who));
    if (!id && text)
        id = find_by_kind(db, text, tick, error);
    else if (!id)
        error_set(error, "there is no agent %u in this session", id_in(who));
    return session_finish(session, error) ? (uint32_t)id : 0;
}
