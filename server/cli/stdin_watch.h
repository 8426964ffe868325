// A sidecar's tie to the game that started it: the process ends when its standard input does.
#pragma once

#include "daemon/server.h"
#include "session/write/recorder.h"

// Call it before anything is loaded. Until stdin_watch_hold, the process exits as soon as its input
// ends.
bool stdin_watch_start(Error *error);
// From now on, the input's end stops the server. Call it before a recording is begun.
void stdin_watch_hold(Server *server);
// Names the recording to close if the input ends while the server is too busy to stop in time.
void stdin_watch_guard(Recorder *recorder, const World *world);
// Call it once the server has stopped, before that or the recorder is freed.
void stdin_watch_release(void);
