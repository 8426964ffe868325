// Files compiled into the binary, as tables that end with a NULL name.
#pragma once

#include "base/bytes.h"

typedef struct {
    const char *name;
    Span bytes; // followed by a NUL
} EmbeddedFile;
