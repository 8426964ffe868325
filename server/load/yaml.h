// YAML into a Doc whose every value knows its line and column.
#pragma once

#include "base/doc.h"

// The values are counted with aliases expanded.
enum { YAML_MAX_BYTES = 64 << 20, YAML_MAX_VALUES = 1 << 20 };

// An empty file is nil. Returns NULL after reporting. `file` must outlive the result.
Doc *yaml_read(Arena *arena, Span bytes, const char *file, Report *report);
// Gives a text value the type that it would have unquoted: nil, a bool, a number, or still text.
void yaml_type_scalar(Doc *scalar);
