// Reads `menace tune`'s options.
#pragma once

#include "cli/cli.h"
#include "soak/tune/tune.h"

// Fills in what is asked, but for the bundle.
bool tuning_read_options(const Doc *args, const Defs *defs, Tuning *tuning, Error *error);
