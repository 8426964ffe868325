// Who is who in a session.
#pragma once

#include "session/read/session.h"

// The agent that an id, a name, or a kind with one member stands for around a tick; or 0.
uint32_t session_find_agent(Session *session, const Doc *who, uint32_t tick, Error *error);
// The first and last ticks at which an agent is there.
bool session_agent_life(Session *session, uint32_t id, uint32_t *first, uint32_t *last);
