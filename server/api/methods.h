// The methods that a service answers itself, whatever its source.
#pragma once

#include "api/rpc.h"

// False if the method is not one of those.
bool methods_answer(OpenCall *request);
