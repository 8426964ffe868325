// For commands that speak of kinds, and need no world in particular.
#pragma once

#include "cli/cli.h"

// As cli_load_world; without WORLD, an empty world that has just the standard kinds.
const Defs *cli_load_world_or_standard(const Doc *args);
