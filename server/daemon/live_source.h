// A running world as a Source, with its recorder, its history and hot reload.
#pragma once

#include "daemon/reloader.h"
#include "session/write/recorder.h"

typedef struct {
    World *world;
    Recorder *recorder;
    const Bundle *files;   // as they are on disk or built in; NULL if only a session has them
    const char *overlay;   // a session file, or NULL
    uint32_t last_client;  // of the session that is being resumed
    const ClientKey *keys; // of its clients
    size_t key_count;
    double max_load; // the share of its period past which a tick takes no more spawns
    ReloaderOptions reloading;
} LiveOptions;

// What the options point to must outlive it.
Source *live_source_new(const LiveOptions *options, Error *error);
void live_source_free(Source *source);
