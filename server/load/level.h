// A world's `level` key, or a level file on its own, into geometry and markup.
#pragma once

#include "load/keys.h"
#include "space/space.h"

typedef struct {
    Level *level; // NULL for a map that can be described but not played
    // What the file's objects stand for, in a world file's own form and to be added to it:
    // {spawn: [...], places: [...], routes: {...}, zones: {...}}. May be NULL.
    Doc *markup;
    Doc *summary; // what `menace level` prints
} LoadedLevel;

extern const Key level_keys[];

// `doc` is the value of `level`. On success the caller owns `out->level`, which is not NULL.
// The docs are in the loader's lasting arena.
bool level_load(Loader *loader, const Doc *doc, LoadedLevel *out);

// Whether a file's name says that it is a level, and so cannot be a world.
bool level_is_file(const char *name);

typedef struct {
    const char *path;    // a level file, or a world (file, folder or built-in name) for its level
    const Doc *settings; // keys of `level` to use instead of the world's; may be NULL
    bool to_describe;    // accept a map that cannot be played
    LoadProgress progress;
} LevelRequest;

// A level without the rest of a world. The docs are in `arena`. Whatever the outcome, `*bundle` is
// the caller's to free, once it has printed the report; it may be NULL.
bool level_open(const LevelRequest *request, Arena *arena, Report *report, Bundle **bundle,
                LoadedLevel *out);
