// The calls that look into the past, live and in replay alike: `why`, `mark`, `frame_at`, the lists
// for a timeline, and any query that names a `tick`. All but `mark` are answered off the loop.
#pragma once

#include "api/call.h"
#include "session/rerun/history.h"

typedef struct SessionCalls SessionCalls;

// Takes the history, even on failure. `recorder` is NULL in a replay, where every query is answered
// here. `overlay_path` is a second session to answer about, or NULL.
SessionCalls *session_calls_new(History *history, Recorder *recorder, const char *overlay_path,
                                Error *error);
void session_calls_free(SessionCalls *calls);
// False, leaving the call alone, if it is not one of these.
bool session_calls_answer(SessionCalls *calls, Call *call, uint32_t tick_now);
