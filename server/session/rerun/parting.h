// Finds where two sessions first differ, from their frames alone.
#pragma once

#include "session/read/session.h"

// Answers `parting`. It looks at a bounded stretch, so that other questions are not kept waiting.
bool parting_find(Session *first, Session *second, uint32_t from, Doc *result, Error *error);
