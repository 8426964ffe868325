// The table through which brains start and halt actions.
#pragma once

#include "mind/host.h"

extern const MindHost action_host;
