// Where a served world's files come from, and which other worlds a client may ask for.
#pragma once

#include "load/bundle.h"

typedef struct {
    const char *path;    // of its world file, or NULL
    const char *builtin; // or else its name; neither for a world that came out of a session
    const Doc *settings; // each --set, which a reload keeps
} WorldPlace;

WorldPlace world_place_of(Arena *arena, const Bundle *bundle);
// Reads it afresh. It must have a path or a name.
Bundle *world_place_open(WorldPlace place, Error *error);
// Opens a world that a client has named: one below `home`'s folder, or else a built-in one.
Bundle *world_place_open_named(WorldPlace home, const char *name, Error *error);
