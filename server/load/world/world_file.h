// Reads a world's file and those that it `extends`, and lays them over each other.
#pragma once

#include "load/loader.h"

// The merged world with every setting applied, but for those within `kinds`; NULL after a report.
// It leaves `loader->layers` for inherit_kinds.
Doc *world_file_read(Loader *loader);
