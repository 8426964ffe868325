// A session's landmarks, from all of its parts.
#pragma once

#include "session/read/session.h"

// The answer to `timeline`; finish with session_finish.
void lookup_timeline(Session *session, Doc *result);
// Adds the items that a list did not have.
void timeline_add_missing(Doc *list, const Doc *items);
