// A glTF file's accessors, plain, quantised or sparse, as floats and 32-bit indices.
#pragma once

#include "import/mesh/gltf.h"

// `width` is 1 for indices, 3 or 4. False after a report.
bool gltf_accessor(Gltf *gltf, const Doc *index, int width, GltfAccessor *accessor);
// Writes `width` floats for each element.
void gltf_read_floats(const GltfAccessor *accessor, float *out);
// Gives it a place in the copy's one buffer, and returns the index of its accessor there.
int64_t gltf_want(Gltf *gltf, GltfWanted wanted);
// Fills that buffer. It comes last, so that a file past a limit is refused before the cost.
bool gltf_fill_buffer(Gltf *gltf);
