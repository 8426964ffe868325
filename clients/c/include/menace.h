// The Menace client for C and C++. It needs only the system's sockets. Start at menace/client.h.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "menace/axes.h"
#include "menace/client.h"

#ifdef __cplusplus
}
#endif
