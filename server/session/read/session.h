// A session file, open for reading. Nothing in it is trusted. Use one from one thread at a time.
#pragma once

#include "load/bundle.h"
#include "session/format/db.h"
#include "session/format/input_log.h"

enum { SESSION_MAX_WORLDS = 100000, SESSION_MAX_BUNDLE_BYTES = 1 << 30, SESSION_KEPT_DEFS = 4 };

// The world that the session started with, or one that a reload brought.
typedef struct {
    uint32_t number, tick; // the first tick that it ruled
    int rate;
    const char *method, *name;
} SessionWorld;

typedef struct {
    const char *path;
    const char *created, *origin;
    const char *ended; // why the recording did; NULL if it goes on, or its process was killed
    uint64_t seed;
    uint32_t revision, first_tick, last_tick, last_client;
    LIST(SessionWorld) worlds; // at least one, in order

    Db *db;
    Arena arena; // of the texts above, which last until session_refresh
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
// Learns how far a growing file has come.
bool session_refresh(Session *session, Error *error);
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
// The agent that an id, a name, or a kind with one member stands for around a tick; or 0.
uint32_t session_find_agent(Session *session, const Doc *who, uint32_t tick, Error *error);
