// Ticks of a session, as the commands print them.
#pragma once

#include "session/read/session.h"

// "1:05.3", from the session's start.
const char *moment_clock(Arena *arena, const Session *session, uint32_t tick);
// "tick 1959 (1:05.3)".
const char *moment_words(Arena *arena, const Session *session, uint32_t tick);
