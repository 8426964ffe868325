// A long recording is several files: run.db, run.part2.db, run.part3.db and so on.
#pragma once

#include "base/arena.h"

// Why a part has ended, before the name of the next.
#define PART_ENDING "it goes on in "

// The name of the part after this one.
const char *part_name_after(Arena *arena, const char *path);
// How much of the path all its parts share.
size_t part_name_stem(const char *path);
