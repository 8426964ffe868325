// What one file of a session says of itself.
#pragma once

#include "session/format/db.h"

enum { SESSION_MAX_WORLDS = 100000 };

// The world that the session started with, or one that a reload brought.
typedef struct {
    uint32_t number, tick; // the first tick that it ruled
    int rate;
    const char *method, *name;
    size_t part; // the index of one that holds its files
} SessionWorld;

typedef struct {
    const char *path, *created, *origin, *ended;
    uint64_t seed;
    uint32_t revision, first_tick, last_tick, last_client;
    LIST(SessionWorld) worlds;
    const Doc *landmarks; // for `timeline`, once a later part shows that they are final
    Arena arena;          // of the texts
} SessionPart;

// A failure leaves the part as it was.
bool session_part_read(SessionPart *part, Db *db, const char *path, Error *error);
bool session_part_follows(const SessionPart *part, const SessionPart *before);
void session_part_free(SessionPart *part);
