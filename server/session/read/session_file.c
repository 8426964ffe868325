#include "session/read/session_file.h"

#include "platform/file.h"
#include "session/format/version.h"
#include "session/format/views.h"

#include <inttypes.h>

enum { BUSY_MS = 2000 };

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
    static const char *const first[] = {"events", "decisions", NULL}, *const added[] = {
                                                                          "keys", "unmarks", NULL};
    static const char *const later[] = {"event_shapes",    "event_ticks",   "event_rows",
                                        "decision_shapes", "decision_rows", NULL};
    check_tables(db, always, true);
    check_tables(db, added, version > 1);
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

Db *session_file_open(const char *path, Error *error) {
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
        return db;
    db_close(db);
    return NULL;
}

bool session_file_has_shapes(Db *db) {
    return db_run(db, "PRAGMA user_version", "") > 1;
}
