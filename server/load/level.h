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
bool level_load(Loader *loader, const Doc *doc, LoadedLevel *out);
