// Sends each tick's frames, leaving out those that would make the next tick late.
#pragma once

#include "daemon/transport/connection.h"

void frames_after_tick(Server *server);
