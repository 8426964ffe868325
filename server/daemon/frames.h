// Who gets a frame, and when. A slow reader's frames are left out before they are encoded, and
// so are anyone's that would make the next tick late.
#pragma once

#include "daemon/transport/connection.h"

typedef struct {
    double put_off_s;   // an estimate of the time for the frames that were left out as late
    size_t event_bytes; // of the tick, if anyone wanted them
} FramesOutcome;

FramesOutcome frames_after_tick(Server *server);
// Sends a frame now, however slow the reader is.
void frames_send(Connection *connection);
// Sends a frame if one is owed and there is room for it. True if it did.
bool frames_catch_up(Connection *connection);
