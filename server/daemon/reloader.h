// `reload`, `load_world` and --watch: compiles a world's files off the loop, one request at a
// time, hands over what compiles, and tells the terminal and the clients how it went.
#pragma once

#include "daemon/server.h"
#include "daemon/world_place.h"

typedef struct Reloader Reloader;

typedef struct {
    int rate; // 0 for each world's own
    bool watch;
    // Words a mistake for the user, with its file named as they would reach it.
    const char *(*note_text)(Arena *arena, const ReportNote *note, const Bundle *bundle);
} ReloaderOptions;

// Swaps in what `method` has compiled. If that works, it takes the bundle. A reload adds to
// `changes`, as sim_reload does.
typedef bool (*ReloaderApply)(Source *source, const char *method, const Defs *defs, Bundle *bundle,
                              Doc *changes, Error *error);

// `bundle` has the running world's files, and is not kept. It is NULL if they are from a session.
Reloader *reloader_new(const ReloaderOptions *options, const Bundle *bundle, Server *server,
                       Source *source, ReloaderApply apply);
// Answers `reload`, `load_world` or `check`.
void reloader_answer(Reloader *reloader, Call *call);
// Run the loop between these two. Either takes NULL.
void reloader_stop(Reloader *reloader);
void reloader_free(Reloader *reloader);
