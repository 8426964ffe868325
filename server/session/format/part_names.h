// A long recording is several files: run.db, run.part2.db, run.part3.db and so on.
#pragma once

#include "base/arena.h"

// The name of the part after this one.
const char *part_name_after(Arena *arena, const char *path);
// How much of the path all its parts share.
size_t part_name_stem(const char *path);
