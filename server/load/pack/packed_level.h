// A level as a pack holds it: imported and baked, in the bundle's file BUNDLE_PACKED_LEVEL.
#pragma once

#include "load/level.h"

// Puts it in the bundle, in place of the files from index `first_file` on, which it was read from.
// `doc` is the value of `level`.
void packed_level_write(Loader *loader, const Doc *doc, const LoadedLevel *level,
                        size_t first_file);
// As level_load, from that file.
bool packed_level_read(Loader *loader, const Doc *doc, Span bytes, LoadedLevel *out);
