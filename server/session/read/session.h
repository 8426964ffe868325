// A session, open for reading: the file that is named, and the parts that go on from it. Nothing in
// it is trusted. Use one from one thread at a time.
#pragma once

#include "load/bundle.h"
#include "session/format/input_log.h"
#include "session/read/session_file.h"
#include "session/read/session_part.h"

enum { SESSION_MAX_BUNDLE_BYTES = 1 << 30, SESSION_KEPT_DEFS = 4 };

typedef struct {
    const char *path;
    const char *created, *origin; // these texts last until session_refresh
    const char *ended; // why the recording did; NULL if it goes on, or its process was killed
    uint64_t seed;
    uint32_t revision, first_tick, last_tick, last_client;
    LIST(SessionWorld) worlds; // at least one, in order
    LIST(SessionPart) parts;   // the same

    // One part is open at a time, so that the others can be deleted.
    Db *db;
    size_t part;
    bool on_disk;
    Arena arena;
    struct {
        uint32_t number;
        const Defs *defs;
    } compiled[SESSION_KEPT_DEFS];
    Bytes inputs; // the row last read, and the tick that `unread` begins with
    Reader unread;
    uint32_t unread_tick;
    uint32_t hashless_from, hashless_until; // ticks known to have no hash, so as not to ask at each
} Session;

// Refuses a file that is foreign, newer, or too damaged to start. It may still be growing.
Session *session_open(const char *path, Error *error);
// Reads a database that this process writes. Closing the session closes it.
Session *session_adopt(Db *db, const char *name, Error *error);
void session_close(Session *session);
// Learns how far a growing session has come.
bool session_refresh(Session *session, Error *error);
// Each makes `db` that of a part, which ends any query on another. If the part cannot be opened,
// the queries that follow fail.
Db *session_part_db(Session *session, size_t index);
Db *session_db_at(Session *session, uint32_t tick);
// Ends a run of queries on `db`. If one failed, says that the file is damaged, and how.
bool session_finish(Session *session, Error *error);

bool session_has_tick(const Session *session, int64_t tick, Error *error);
// False, saying so, if this build's simulation would not repeat what was recorded.
bool session_is_our_revision(const Session *session, Error *error);
const SessionWorld *session_world_at(const Session *session, uint32_t tick);
// From the first tick to this one.
double session_seconds(const Session *session, uint32_t tick);
// What defs_describe gave for the world of that tick.
const Doc *session_describe(Session *session, uint32_t tick, Arena *arena, Error *error);
