// The Menace client for C and C++. It needs only the system's sockets. Start at menace/client.h.
#pragma once

#include "menace/axes.h"
#include "menace/calls.h"
#include "menace/client.h"
