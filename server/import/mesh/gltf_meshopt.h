// EXT_meshopt_compression, which gltfpack writes with -c.
#pragma once

#include "import/mesh/gltf.h"

// Unpacks a buffer view into the model's arena. `packing` is the view's extension, and `buffer` is
// the one that it names.
bool gltf_meshopt_unpack(Gltf *gltf, const Doc *packing, Span buffer, Span *bytes);
