// Finds the later parts of a long recording by their names. Nothing in a session names a file to
// open.
#pragma once

#include "base/arena.h"

#include <stdint.h>

// `path` itself, or the part after it that holds the tick; the last part for a tick past them all.
const char *session_part_at(Arena *arena, const char *path, int64_t tick);
