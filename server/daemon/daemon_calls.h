// The methods that the daemon answers itself, whatever its source.
#pragma once

#include "daemon/transport/rpc.h"

// False if the method is not one of the daemon's.
bool daemon_answer(OpenCall *request);
