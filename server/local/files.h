// The library's way to a world's files: the game's `read_file`, or else the disk.
#pragma once

#include "load/bundle.h"

// In the current scope. `path` is a pack, a world's file, or a folder with world.yaml; failing
// those, `builtin` is tried as a built-in world's name. `*found` says whether there was any.
Bundle *files_open_world(const char *path, const char *builtin, bool *found, Error *error);
// A pack from memory. `name` is for the error.
Bundle *files_open_pack(const char *name, Span bytes, Error *error);
