#include "session/write/sealing.h"

#include "session/write/files.h"

#include <uv.h>

enum { READER_MS = 500, STEPS_EACH_REPORT = 1000 };

static bool empty_log(Db *db) {
    int logged = 0, copied = 0;
    int code =
        sqlite3_wal_checkpoint_v2(db->sqlite, NULL, SQLITE_CHECKPOINT_TRUNCATE, &logged, &copied);
    if ((code != SQLITE_OK && code != SQLITE_BUSY) || logged != copied ||
        (code == SQLITE_BUSY && logged < 0))
        return false;
    // Out of WAL mode it opens anywhere. An idle reader may prevent that, harmlessly.
    sqlite3_busy_timeout(db->sqlite, 0);
    db_script(db, "PRAGMA journal_mode = DELETE");
    db_close(db);
    return true;
}

bool sealing_close(Db *db, const char *why) {
    sqlite3_busy_timeout(db->sqlite, READER_MS);
    db_run(db, "UPDATE session SET ended = ?", "t", why);
    db_finish(db, NULL);
    return empty_log(db);
}

// The reader keeps the old file, which goes when it closes that.
bool sealing_force(Db *db, const char *path, int (*progress)(void *context), void *context,
                   Error *error) {
    if (empty_log(db))
        return true;
    Arena arena = {0};
    const char *copy = arena_printf(&arena, "%s.%d.part", sqlite3_db_filename(db->sqlite, "main"),
                                    (int)uv_os_getpid());
    sqlite3_progress_handler(db->sqlite, STEPS_EACH_REPORT, progress, context);
    db_run(db, "VACUUM INTO ?", "t", copy);
    Error cause;
    bool copied = db_finish(db, &cause);
    db_close(db);
    bool whole = copied && session_file_replace(copy, path, &cause);
    session_file_remove(copy);
    arena_free(&arena);
    return whole || error_set(error, "%s is not whole by itself (%s); keep its -wal file with it",
                              path, cause.message);
}
