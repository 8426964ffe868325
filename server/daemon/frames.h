// Sends each tick's frames, leaving out those that would make the next tick late.
#pragma once

#include "daemon/transport/connection.h"

typedef struct {
    double put_off_s;   // an estimate of the time for the frames that were left out as late
    size_t event_bytes; // of the tick, if anyone wanted them
} FramesOutcome;

FramesOutcome frames_after_tick(Server *server);
