#pragma once

#include "session/read/session.h"

// What `menace info` prints; finish with session_finish.
void lookup_summary(Session *session, Doc *result);
