// How the library's world ticks, and answers the calls that are a source's.
#pragma once

#include "api/source.h"

// For a LocalWorld.
extern const SourceClass local_source_class;
