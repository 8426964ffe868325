// The migration of text files in sessions. Release 0.1.0 took UTF-16 in any file, read whatever was
// not UTF-8 as Windows-1252, and dropped a last Ctrl-Z; its sessions hold the files as they were.
#pragma once

#include "base/arena.h"
#include "base/bytes.h"

// The UTF-8 that 0.1.0 made of a text file. Clean UTF-8 comes back as it is.
Span old_text_to_utf8(Arena *arena, Span bytes);
