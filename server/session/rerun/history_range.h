// Answers about a stretch of ticks, from all the parts of a recording and from memory together.
#pragma once

#include "session/rerun/history.h"

// For a method of which history_is_range holds. Ticks that none of them has are listed as `gaps`.
SimResult history_range(History *history, const char *method, const Doc *args, Doc *result,
                        Error *error);
