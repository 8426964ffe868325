// The frames and tables of a run that has no file. They are made only when someone asks, by running
// the ring's ticks again into a session in memory.
#pragma once

#include "session/read/session.h"
#include "session/write/ring.h"

typedef struct Recent Recent;

// NULL if the ring moved on too fast to be caught.
Recent *recent_new(Ring *ring, Error *error);
void recent_free(Recent *recent);
// Adds the ticks that the ring has gained, and drops those that it has lost. After a failure, free
// it and make another.
bool recent_catch_up(Recent *recent, Error *error);
Session *recent_session(const Recent *recent);
