// Level files into geometry and markup.
#pragma once

#include "load/level.h"

// Gives the core threads and every importer. A program calls it first.
void import_start(void);

typedef struct {
    const char *path;    // a level file, or a world (file, folder or built-in name) for its level
    const Doc *settings; // keys of `level` to use instead of the world's; may be NULL
    bool to_describe;    // accept a map that cannot be played
    LoadProgress progress;
    const Doc *overrides; // a list of "PATH=VALUE", for a world; may be NULL
} LevelRequest;

// A level without the rest of a world. The docs are in `arena`. Whatever the outcome, `*bundle` is
// the caller's to free, once it has printed the report; it may be NULL.
bool level_open(const LevelRequest *request, Arena *arena, Report *report, Bundle **bundle,
                LoadedLevel *out);
