// Finds the worlds that `menace test` should look at.
#pragma once

#include "base/doc.h"

// Adds the path itself to `found`, a list of text, unless it is a folder. For a folder, adds every
// YAML file under it that may be a world. One that cannot be read is added too, to be reported.
void scenes_find(const char *path, Doc *found);
