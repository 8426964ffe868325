// The actions that bring a group into the world, and take one out of it.
#pragma once

#include "sim/action/action.h"

extern const ActionDef group_actions[];
