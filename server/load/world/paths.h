// Follows a setting's path into a world or a kind, and puts its value there.
#pragma once

#include "load/keys.h"

// What follows "kinds." in a path, or NULL if it leads elsewhere.
const char *path_within_kinds(const char *path);
// `setting` is an entry of `set`, and `path` is what is left of its key from `root` on. A name
// that a designer chooses must exist already, in `root` or in `implied`, or else a slip of the
// finger would declare something new and change nothing.
void path_set(Loader *loader, Doc *root, const Doc *implied, bool of_kind, const char *path,
              const Doc *setting);
