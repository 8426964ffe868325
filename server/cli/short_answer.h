// Prints the short answer of `why`, wrapped so that it and its heading fit in 15 lines.
#pragma once

#include "session/read/session.h"

void short_answer_print(const Session *session, const Doc *why);
