// Compiles the expressions in a world's `expect`.
#pragma once

#include "load/section.h"

void assertions_compile(WorldLoad *load);
