#include "session/read/session_part.h"

#include "session/format/part_names.h"
#include "session/format/version.h"

#include <string.h>

enum { MAX_RATE = 10000 };

static const char *keep_text(SessionPart *part, Row *row, int column, const char *fallback) {
    const char *text = db_text(row, column, NULL);
    return text ? arena_printf(&part->arena, "%.1024s", text) : fallback;
}

static void read_worlds(SessionPart *part, Db *db) {
    Row *row = db_query(db, "SELECT id, tick, rate, method, name FROM worlds ORDER BY id", "");
    for (uint32_t tick = 0; db_next(db, row); tick = db_u32(row, 1)) {
        uint32_t rate = db_u32(row, 2);
        if (!rate || rate > MAX_RATE || db_u32(row, 1) < tick) {
            db_fail(db, "its list of worlds makes no sense");
            return;
        }
        if (part->worlds.count == SESSION_MAX_WORLDS) {
            db_fail(db, "it has %d reloads or more", SESSION_MAX_WORLDS);
            return;
        }
        SessionWorld world = {db_u32(row, 0), db_u32(row, 1), (int)rate,
                              keep_text(part, row, 3, ""), keep_text(part, row, 4, "")};
        LIST_PUSH(part->worlds, world);
    }
    if (!part->worlds.count)
        db_fail(db, "it has no world");
}

static void read_header(SessionPart *part, Db *db) {
    Row *row = db_query(db,
                        "SELECT created, origin, ended, seed, revision, first_tick, last_tick,"
                        " last_client FROM session",
                        "");
    if (!db_next(db, row)) {
        db_fail(db, "it has no header");
        return;
    }
    part->created = keep_text(part, row, 0, "");
    part->origin = keep_text(part, row, 1, "");
    part->ended = keep_text(part, row, 2, NULL);
    part->seed = strtoull(db_text(row, 3, "0"), NULL, 10);
    part->revision = db_u32(row, 4);
    part->first_tick = db_u32(row, 5);
    part->last_tick = db_u32(row, 6);
    part->last_client = db_u32(row, 7);
    if (part->last_tick < part->first_tick || part->last_tick >= FORMAT_MAX_TICK ||
        part->last_client > INT32_MAX)
        db_fail(db, "its header makes no sense");
}

bool session_part_read(SessionPart *part, Db *db, const char *path, Error *error) {
    SessionPart fresh = {0};
    fresh.path = arena_text(&fresh.arena, path);
    read_header(&fresh, db);
    read_worlds(&fresh, db);
    Error cause;
    if (!db_finish(db, &cause)) {
        session_part_free(&fresh);
        return error_set(error, "%s is damaged: %s", path, cause.message);
    }
    session_part_free(part);
    *part = fresh;
    return true;
}

// A part is made before the one before it is ended, so a kill may leave that with no ending.
bool session_part_follows(const SessionPart *part, const SessionPart *before) {
    return part->first_tick == before->last_tick + 1 && part->seed == before->seed &&
           part->revision == before->revision &&
           (!before->ended || strncmp(before->ended, PART_ENDING, strlen(PART_ENDING)) == 0);
}

void session_part_free(SessionPart *part) {
    LIST_FREE(part->worlds);
    arena_free(&part->arena);
}
