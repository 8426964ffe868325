// Ticks of a session, as the commands print them.
#pragma once

#include "session/read/session.h"

// "1:05.3", from the session's start.
const char *moment_clock(Arena *arena, const Session *session, uint32_t tick);
// "tick 1959 (1:05.3)".
const char *moment_words(Arena *arena, const Session *session, uint32_t tick);
// Reads a tick, or a time from the session's start: 36s, 0:36, 1:02:03.5. It may be past the end.
bool moment_parse(const Session *session, const char *text, uint32_t *tick, Error *error);
