// A world's `level` key into geometry and markup.
#pragma once

#include "load/level_settings.h"
#include "space/space.h"

typedef struct {
    Level *level; // NULL for a map that can be described but not played
    // What the file's objects stand for, in a world file's own form and to be added to it:
    // {spawn: [...], places: [...], routes: {...}, zones: {...}}. May be NULL.
    Doc *markup;
    Doc *summary;    // what `menace level` prints
    Span mesh_bytes; // if it is a mesh and the loader is `packing`; in the scratch arena
} LoadedLevel;

// The readers of level files, which are not part of the core (base/services.h).
typedef struct LevelImporter {
    bool (*read)(Loader *loader, const Doc *doc, LoadedLevel *out);
    bool (*is_level_file)(const char *name);
} LevelImporter;

// `doc` is the value of `level`. On success the caller owns `out->level`, which is not NULL.
// The docs are in the loader's lasting arena.
bool level_load(Loader *loader, const Doc *doc, LoadedLevel *out);

// Whether a file's name says that it is a level, and so cannot be a world.
bool level_is_file(const char *name);
