// The entries of a world's `expect`, which soak judges. They do not affect the simulation.
#pragma once

#include "load/keys.h"

extern const Key expect_keys[];
