// A running world as the library's Source. Its past is its log. All of it runs in the world's
// scope.
#pragma once

#include "api/service.h"
#include "session/format/play_log.h"
#include "session/rerun/rerun.h"

typedef struct {
    Source source;
    Service *service;
    World *world;
    PlayLog log; // whose `most_bytes` is 0 if none is kept
    Rerun rerun;
    SimProfile profile;
    Arena arena;
    const char *folder; // of the first world, ending in a separator or empty
    const char *path,
        *name; // of the running one, as files_open_world takes them; NULL if it came from memory
} LocalWorld;

// Starts the world that the scope's options and `name` give, as the service's source.
bool local_world_open(LocalWorld *local, Service *service, const char *name, Error *error);
// Answers `reload`, `load_world` or `check`.
void local_world_change(LocalWorld *local, Call *call);
