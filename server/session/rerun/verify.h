// Runs a session's inputs again, and checks that they lead to what was recorded.
#pragma once

#include "load/loader.h"
#include "session/read/session.h"

// Adds {ticks, last_tick, hash, same} and, if not the same, {first_tick, agent, name, difference}.
// False if the session is damaged or of another revision; `result` then has how far it got, if it
// could start.
bool verify_session(Session *session, int threads, LoadProgress progress, Doc *result,
                    Error *error);
